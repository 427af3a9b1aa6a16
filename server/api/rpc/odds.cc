#include "core/analysis/odds/odds.h"

#include <string>

#include "server/api/read/question.h"
#include "server/api/read/request.h"
#include "server/api/read/scenario.h"
#include "server/api/rpc/budgets.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/rpc/trial.h"
#include "server/api/schema_enums.h"
#include "server/api/write/provenance.h"
#include "server/api/write/tallies.h"

namespace polyrules::api {

absl::Status AnswerOdds(const Scenario& scenario,
                        const google::protobuf::RepeatedPtrField<std::string>& tallies,
                        const google::protobuf::RepeatedPtrField<v1::Goal>& goals, uint64_t seed,
                        const Call& call, Notes& notes, v1::OddsResponse& response) {
  Checker check;
  const Question question = ReadQuestion(tallies, goals, scenario, check);
  if (!check.ok()) return check.status();
  Explain(Tallying(scenario, question.tallies), notes, response);

  const absl::StatusOr<OddsAnswer> answer =
      ComputeOdds(scenario, {question.tallies, seed, OddsBudgetOf(call), call.cancelled});
  if (!answer.ok()) return answer.status();
  const Ruleset& ruleset = *scenario.start.ruleset;
  for (size_t i = 0; i < question.tallies.size(); ++i) {
    WriteOdds(ruleset, *question.tallies[i], answer->tallies[i], *response.add_tallies());
  }
  response.set_sampled_trials(answer->trials);

  WriteProvenance(ruleset, seed,
                  answer->trials > 0 ? ToSchema(answer->engine) : v1::ENGINE_UNSPECIFIED,
                  *response.mutable_provenance());
  response.mutable_provenance()->set_why_not_batch(answer->why_not_batch);
  return absl::OkStatus();
}

absl::StatusOr<v1::OddsResponse> Odds(const v1::OddsRequest& request, const Call& call) {
  const Checker check = CheckRequest(request, call.limits);
  if (!check.ok()) return check.status();
  v1::OddsResponse response;
  Notes notes{.cancelled = &call.cancelled};
  const absl::StatusOr<Scenario> scenario =
      ReadScenario(request.scenario(), call.limits, {}, notes);
  if (!scenario.ok()) return scenario.status();
  absl::Status status = AnswerOdds(*scenario, request.tallies(), request.goals(), request.seed(),
                                   call, notes, response);
  if (!status.ok()) return status;
  return response;
}

}  // namespace polyrules::api
