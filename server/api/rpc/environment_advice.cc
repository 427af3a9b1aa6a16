#include "server/api/rpc/environment_advice.h"

#include <algorithm>

#include "core/env/advice.h"
#include "server/api/rpc/budgets.h"

namespace polyrules::api {
namespace {

// Of a reply's outcomes, however much a session may hold.
constexpr uint64_t kMostOutcomeBytes = uint64_t{256} << 20;

absl::Status RequireExact(const env::Batch& batch, const Path& at) {
  Checker check;
  check.Require(batch.task().facts().is_exact, at,
                "exact values are known only for PetPolymorph and Stash's tiers tiny and small, "
                "and not in SLASH'EM or SlashTHEM");
  return check.status();
}

}  // namespace

absl::StatusOr<env::Move> ReadMoves(const v1::Moves& moves, const env::Batch& batch,
                                    const Path& at) {
  const env::Spaces& spaces = batch.task().spaces();
  const env::Move choices(reinterpret_cast<const uint8_t*>(moves.choices().data()),
                          moves.choices().size());
  const size_t count = batch.options().count;
  Checker check;
  check.NoUnknownFields(moves, at);
  check.Require(choices.size() == count * spaces.parts, at("choices"),
                "has %d bytes, for %d environments of %d parts", choices.size(), count,
                spaces.parts);
  if (check.ok() && std::ranges::max(choices) < spaces.choices.size()) return choices;
  for (size_t i = 0; i < choices.size() && check.ok(); ++i)
    check.Within(int{choices[i]}, 0, std::ssize(spaces.choices) - 1,
                 at("choices", static_cast<int>(i)));
  return check.status();
}

absl::Status SuggestMoves(const env::Batch& batch, v1::BaselinePolicy policy, const Call& call,
                          v1::Moves& out) {
  const Path at;
  Checker check;
  const auto wanted = check.RequiredEnum<env::Policy>(policy, at("suggest"));
  check.Require(wanted != env::Policy::kBest || batch.task().facts().knows_best, at("suggest"),
                "the best policy of this task isn't known; ask for random or rule_of_thumb");
  if (!check.ok()) return check.status();
  const size_t choices = batch.options().count * batch.task().spaces().parts;
  return env::Suggest(batch, wanted, Sized<uint8_t>(*out.mutable_choices(), choices),
                      StepBudgetOf(call));
}

absl::Status EvaluateMoves(const env::Batch& batch, const v1::Moves& moves, const Call& call,
                           v1::ExactValues& out) {
  const Path root;
  const Path at = root("evaluate");
  if (absl::Status exact = RequireExact(batch, at); !exact.ok()) return exact;
  const absl::StatusOr<env::Move> choices =
      moves.ByteSizeLong() == 0 ? env::Move() : ReadMoves(moves, batch, at);
  if (!choices.ok()) return choices.status();
  const auto sized = [](google::protobuf::RepeatedField<double>& field, size_t count) {
    field.Resize(static_cast<int>(count), 0);
    return std::span(field.mutable_data(), count);
  };
  const size_t count = batch.options().count;
  return env::Evaluate(batch, *choices, sized(*out.mutable_states(), count),
                       sized(*out.mutable_moves(), choices->empty() ? 0 : count),
                       StepBudgetOf(call));
}

absl::Status EnumerateMoves(const env::Batch& batch, const v1::Moves& moves, const Call& call,
                            v1::ChanceOutcomes& out) {
  const Path root;
  const Path at = root("enumerate");
  if (absl::Status exact = RequireExact(batch, at); !exact.ok()) return exact;
  const absl::StatusOr<env::Move> choices = ReadMoves(moves, batch, at);
  if (!choices.ok()) return choices.status();
  const env::Spaces& spaces = batch.task().spaces();
  const size_t row_bytes =
      spaces.columns.size() * sizeof(int16_t) + spaces.mask_bytes() + 2 * sizeof(double) + 1;
  const absl::StatusOr<env::ChanceOutcomes> all = env::Enumerate(
      batch, *choices, std::min(call.limits.session_bytes, kMostOutcomeBytes) / row_bytes,
      StepBudgetOf(call));
  if (!all.ok()) return all.status();
  out.Clear();
  out.mutable_counts()->Add(all->counts.begin(), all->counts.end());
  out.mutable_chances()->Add(all->chances.begin(), all->chances.end());
  v1::Transition& rows = *out.mutable_transition();
  v1::EnvironmentView& view = *rows.mutable_view();
  std::ranges::copy(all->observations,
                    Sized<int16_t>(*view.mutable_observations(), all->observations.size()).begin());
  view.mutable_masks()->assign(all->masks.begin(), all->masks.end());
  for (const env::StepResult& result : all->results) {
    rows.add_rewards(result.reward);
    rows.mutable_terminated()->push_back(result.terminated ? 1 : 0);
  }
  return absl::OkStatus();
}

}  // namespace polyrules::api
