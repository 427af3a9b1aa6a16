#include "server/methods/methods.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/read/wire.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/rpc/scratch_arena.h"
#include "server/methods/explain.h"
#include "server/trainer/rpcs.h"

namespace polyrules::api {
namespace {

template <typename Request, typename Response>
absl::Status Invoke(absl::StatusOr<Response> (*function)(const Request&, const Call&),
                    const Request& request, const Call& call, ScratchArena& /*arena*/,
                    Reply reply) {
  const absl::StatusOr<Response> response = function(request, call);
  if (response.ok()) reply(*response);
  return response.status();
}

template <typename Request, typename Response>
absl::Status Invoke(absl::Status (*function)(const Request&, const Call&, Response&),
                    const Request& request, const Call& call, ScratchArena& arena, Reply reply) {
  auto& response = arena.Make<Response>();
  absl::Status status = function(request, call, response);
  if (status.ok()) reply(response);
  return status;
}

absl::Status Invoke(decltype(WatchSimulation)* function, const v1::WatchSimulationRequest& request,
                    const Call& call, ScratchArena& /*arena*/, Reply reply) {
  return function(request, call, reply);
}

template <typename Request, auto kFunction>
Method Entry(bool scales_with_request = false) {
  const auto answer = [](std::string_view bytes, const Call& call, Reply reply) {
    ScratchArena arena;
    auto& request = arena.Make<Request>();
    const absl::Status parsed = ParseWire(bytes, call.limits, request);
    return parsed.ok() ? Invoke(kFunction, request, call, arena, reply) : parsed;
  };
  return {MethodTaking(*Request::descriptor()), scales_with_request, answer};
}

}  // namespace

std::span<const Method> Methods() {
  static const std::vector<Method> methods = {
      Entry<v1::ApplyRequest, ApplyInto>(/*scales_with_request=*/true),
      Entry<v1::ApplyBatchRequest, ApplyBatchInto>(/*scales_with_request=*/true),
      Entry<v1::SimulateRequest, Simulate>(),
      Entry<v1::WatchSimulationRequest, WatchSimulation>(),
      Entry<v1::OddsRequest, Odds>(),
      Entry<v1::ParseRequest, Parse>(),
      Entry<v1::ListRulesetsRequest, ListRulesets>(/*scales_with_request=*/true),
      Entry<v1::ListTalliesRequest, ListTallies>(/*scales_with_request=*/true),
      Entry<v1::ListObjectsRequest, ListObjects>(),
      Entry<v1::ListSpeciesRequest, ListSpecies>(),
      Entry<v1::PlanRequest, Plan>(),
      Entry<v1::FodderRequest, Fodder>(),
      Entry<v1::FormsRequest, Forms>(),
      Entry<v1::RiskRequest, Risk>(),
      Entry<v1::PetRequest, Pet>(),
      Entry<v1::DealRequest, trainer::Deal>(),
      Entry<v1::GradeRequest, trainer::Grade>(),
      Entry<v1::ExplainRequest, AnswerAndLayOut>(),
  };
  return methods;
}

std::string PathOf(const google::protobuf::MethodDescriptor& method) {
  return absl::StrCat("/", method.service()->full_name(), "/", method.name());
}

const google::protobuf::MethodDescriptor* MethodTaking(
    const google::protobuf::Descriptor& request) {
  for (int i = 0; i < request.file()->service_count(); ++i) {
    const google::protobuf::ServiceDescriptor& service = *request.file()->service(i);
    for (int j = 0; j < service.method_count(); ++j) {
      if (service.method(j)->input_type() == &request) return service.method(j);
    }
  }
  return nullptr;
}

}  // namespace polyrules::api
