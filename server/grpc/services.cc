#include "server/grpc/services.h"

#include "polyrules/v1/advice.grpc.pb.h"
#include "polyrules/v1/environment.grpc.pb.h"
#include "polyrules/v1/plan.grpc.pb.h"
#include "polyrules/v1/report.grpc.pb.h"
#include "polyrules/v1/rules.grpc.pb.h"
#include "polyrules/v1/session.grpc.pb.h"
#include "polyrules/v1/trainer.grpc.pb.h"
#include "server/grpc/calls.h"

namespace polyrules::rpc {
namespace {

// RawService<S, A, B> is A<B<S::Service>>, with the means to make its routes.
template <typename Generated, template <typename> class... Methods>
struct RawService : Generated::Service {
  static std::string FullName() { return Generated::service_full_name(); }
  static Route RouteTo(ServerState& state, const std::string& method) {
    return {state, *google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(
                       FullName() + "." + method)};
  }
};

template <typename Generated, template <typename> class First, template <typename> class... Rest>
struct RawService<Generated, First, Rest...> : First<RawService<Generated, Rest...>> {};

// The generated handlers differ only in their names, which a template can't supply.
#define POLYRULES_UNARY(Method)                                                              \
  const Route Method##_route = RouteTo(state, #Method);                                      \
  grpc::ServerUnaryReactor* Method(grpc::CallbackServerContext* context,                     \
                                   const grpc::ByteBuffer* request, grpc::ByteBuffer* reply) \
      override {                                                                             \
    return StartUnary(Method##_route, *context, *request, *reply);                           \
  }

struct RulesService final
    : RawService<
          v1::Rules, v1::Rules::WithRawCallbackMethod_Apply,
          v1::Rules::WithRawCallbackMethod_ApplyBatch, v1::Rules::WithRawCallbackMethod_Simulate,
          v1::Rules::WithRawCallbackMethod_WatchSimulation, v1::Rules::WithRawCallbackMethod_Odds,
          v1::Rules::WithRawCallbackMethod_Parse, v1::Rules::WithRawCallbackMethod_ListRulesets,
          v1::Rules::WithRawCallbackMethod_ListTallies,
          v1::Rules::WithRawCallbackMethod_ListObjects,
          v1::Rules::WithRawCallbackMethod_ListSpecies> {
  explicit RulesService(ServerState& server_state) : state(server_state) {}

  ServerState& state;
  POLYRULES_UNARY(Apply)
  POLYRULES_UNARY(ApplyBatch)
  POLYRULES_UNARY(Simulate)
  POLYRULES_UNARY(Odds)
  POLYRULES_UNARY(Parse)
  POLYRULES_UNARY(ListRulesets)
  POLYRULES_UNARY(ListTallies)
  POLYRULES_UNARY(ListObjects)
  POLYRULES_UNARY(ListSpecies)

  const Route watch_route = RouteTo(state, "WatchSimulation");
  WriteReactor* WatchSimulation(grpc::CallbackServerContext* context,
                                const grpc::ByteBuffer* request) override {
    return StartStream(watch_route, *context, *request);
  }
};

struct AdviceService final
    : RawService<v1::Advice, v1::Advice::WithRawCallbackMethod_Forms,
                 v1::Advice::WithRawCallbackMethod_Risk, v1::Advice::WithRawCallbackMethod_Pet> {
  explicit AdviceService(ServerState& server_state) : state(server_state) {}

  ServerState& state;
  POLYRULES_UNARY(Forms)
  POLYRULES_UNARY(Risk)
  POLYRULES_UNARY(Pet)
};

struct PlannerService final : RawService<v1::Planner, v1::Planner::WithRawCallbackMethod_Plan,
                                         v1::Planner::WithRawCallbackMethod_Fodder> {
  explicit PlannerService(ServerState& server_state) : state(server_state) {}

  ServerState& state;
  POLYRULES_UNARY(Plan)
  POLYRULES_UNARY(Fodder)
};

struct TrainerService final : RawService<v1::Trainer, v1::Trainer::WithRawCallbackMethod_Deal,
                                         v1::Trainer::WithRawCallbackMethod_Grade> {
  explicit TrainerService(ServerState& server_state) : state(server_state) {}

  ServerState& state;
  POLYRULES_UNARY(Deal)
  POLYRULES_UNARY(Grade)
};

struct ReportsService final : RawService<v1::Reports, v1::Reports::WithRawCallbackMethod_Explain> {
  explicit ReportsService(ServerState& server_state) : state(server_state) {}

  ServerState& state;
  POLYRULES_UNARY(Explain)
};

#undef POLYRULES_UNARY

struct SessionsService final
    : RawService<v1::Sessions, v1::Sessions::WithRawCallbackMethod_Session> {
  explicit SessionsService(ServerState& state) : route(RouteTo(state, "Session")) {}

  const Route route;
  BidiReactor* Session(grpc::CallbackServerContext* context) override {
    return StartSession(route, *context);
  }
};

struct EnvironmentsService final
    : RawService<v1::Environments, v1::Environments::WithRawCallbackMethod_Environment> {
  explicit EnvironmentsService(ServerState& state) : route(RouteTo(state, "Environment")) {}

  const Route route;
  BidiReactor* Environment(grpc::CallbackServerContext* context) override {
    return StartEnvironment(route, *context);
  }
};

template <typename... Services>
ServicesByName MakeEach(ServerState& state) {
  ServicesByName services;
  (services.emplace(Services::FullName(), std::make_shared<Services>(state)), ...);
  return services;
}

}  // namespace

ServicesByName MakeServices(ServerState& state) {
  return MakeEach<RulesService, AdviceService, PlannerService, TrainerService, ReportsService,
                  SessionsService, EnvironmentsService>(state);
}

}  // namespace polyrules::rpc
