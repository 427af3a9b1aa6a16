#include "server/methods/explain.h"

#include "core/error_details.h"
#include "server/api/read/request.h"
#include "server/api/rpc/rpcs.h"
#include "server/report/message.h"
#include "server/report/replies.h"

namespace polyrules::api {

absl::StatusOr<v1::ExplainResponse> AnswerAndLayOut(const v1::ExplainRequest& request,
                                                    const Call& call) {
  const Checker check = CheckRequest(request, call.limits);
  if (!check.ok()) return check.status();
  v1::ExplainResponse out;
  const auto answer = [&](auto rpc, const auto& asked,
                          auto* reply) -> absl::StatusOr<v1::ExplainResponse> {
    auto answered = rpc(asked, call);
    if (!answered.ok()) return answered.status();
    *reply = *std::move(answered);
    *out.mutable_report() = report::ToMessage(report::LayOutAny(*reply, &asked, /*most_rows=*/0));
    return std::move(out);
  };
  using Request = v1::ExplainRequest;
  switch (request.request_case()) {
    case Request::kApply: return answer(Apply, request.apply(), out.mutable_apply());
    case Request::kSimulate: return answer(Simulate, request.simulate(), out.mutable_simulate());
    case Request::kOdds: return answer(Odds, request.odds(), out.mutable_odds());
    case Request::kParse: return answer(Parse, request.parse(), out.mutable_parse());
    case Request::kPlan: return answer(Plan, request.plan(), out.mutable_plan());
    case Request::kFodder: return answer(Fodder, request.fodder(), out.mutable_fodder());
    case Request::kForms: return answer(Forms, request.forms(), out.mutable_forms());
    case Request::kRisk: return answer(Risk, request.risk(), out.mutable_risk());
    case Request::kPet: return answer(Pet, request.pet(), out.mutable_pet());
    case Request::REQUEST_NOT_SET: break;
  }
  return InvalidField("request", "is missing; give one such as plan, forms or odds");
}

}  // namespace polyrules::api
