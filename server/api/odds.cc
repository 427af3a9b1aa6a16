#include "core/analysis/odds/odds.h"

#include <algorithm>
#include <string>
#include <vector>

#include "server/api/provenance.h"
#include "server/api/read_question.h"
#include "server/api/read_scenario.h"
#include "server/api/request.h"
#include "server/api/rules.h"
#include "server/api/trial.h"

namespace polyrules::api {
namespace {

void WriteOdds(const Ruleset& ruleset, const Tally& tally, TallyOdds odds, v1::TallyOdds& out) {
  out.set_name(tally.name);
  out.set_per_stack(tally.per_stack());
  out.set_sampled(odds.sampled);
  std::stable_partition(odds.values.begin(), odds.values.end(),
                        [](const ValueOdds& entry) { return entry.value != kNoValue; });
  for (const ValueOdds& entry : odds.values) {
    v1::ValueOdds& value = *out.add_values();
    value.set_value(Spell(tally, ruleset, entry.value));
    value.set_expected(entry.expected);
    if (!entry.interval) continue;
    value.mutable_interval()->set_low(entry.interval->low);
    value.mutable_interval()->set_high(entry.interval->high);
  }
}

}  // namespace

absl::Status AnswerOdds(const Scenario& scenario,
                        const google::protobuf::RepeatedPtrField<std::string>& tallies,
                        const google::protobuf::RepeatedPtrField<v1::Goal>& goals, uint64_t seed,
                        const Call& call, v1::OddsResponse& response) {
  Checker check;
  const Question question = ReadQuestion(tallies, goals, scenario, check);
  if (!check.ok()) return check.status();

  const OddsBudget budget{static_cast<int64_t>(call.limits.odds_steps)};
  const absl::StatusOr<OddsAnswer> answer =
      ComputeOdds(scenario, {question.tallies, seed, budget, call.cancelled});
  if (!answer.ok()) return answer.status();
  const Ruleset& ruleset = *scenario.start.ruleset;
  for (size_t i = 0; i < question.tallies.size(); ++i) {
    WriteOdds(ruleset, *question.tallies[i], answer->tallies[i], *response.add_tallies());
  }
  response.set_sampled_trials(answer->trials);

  WriteProvenance(ruleset, seed, answer->trials > 0 ? v1::ENGINE_SCALAR : v1::ENGINE_UNSPECIFIED,
                  *response.mutable_provenance());
  return absl::OkStatus();
}

absl::StatusOr<v1::OddsResponse> Odds(const v1::OddsRequest& request, const Call& call) {
  const Checker check = CheckRequest(request, call.limits);
  if (!check.ok()) return check.status();
  v1::OddsResponse response;
  const absl::StatusOr<Scenario> scenario = Read(request.scenario(), call.limits, {}, response);
  if (!scenario.ok()) return scenario.status();
  const absl::Status status =
      AnswerOdds(*scenario, request.tallies(), request.goals(), request.seed(), call, response);
  if (!status.ok()) return status;
  return response;
}

}  // namespace polyrules::api
