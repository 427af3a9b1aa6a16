#include "core/env/advice.h"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"

namespace polyrules::env {
namespace {

bool IsCancelled(const StepBudget& budget) { return budget.interrupt && budget.interrupt(); }
absl::Status Cancelled() { return absl::CancelledError("the call was cancelled"); }

void MoveAtRandom(const Batch& batch, size_t index, std::span<uint8_t> move) {
  const Spaces& spaces = batch.task().spaces();
  std::vector<uint8_t> mask(spaces.mask_bytes());
  {
    MaskWriter writer(mask);
    batch.episode(index).Mask(writer);
  }
  Dice dice = batch.progress(index).PolicyDice();
  const size_t choices = spaces.choices.size();
  for (size_t part = 0; part < move.size(); ++part) {
    do {
      move[part] = static_cast<uint8_t>(dice.Between(0, static_cast<int>(choices) - 1));
    } while (!IsAllowed(mask, part * choices + move[part]));
  }
}

// Calls `work` with the task's tables, for each environment that isn't over, until it fails.
absl::Status WithTables(const Batch& batch, const StepBudget& budget,
                        absl::FunctionRef<absl::Status(size_t index)> work) {
  const auto lock = LockTables(batch.task(), budget);
  if (!lock.ok()) return lock.status();
  for (size_t i = 0; i < batch.options().count; ++i) {
    if (batch.progress(i).phase == Phase::kOver) continue;
    if (IsCancelled(budget)) return Cancelled();
    if (absl::Status status = work(i); !status.ok()) return status;
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::unique_lock<std::timed_mutex>> LockTables(Task& task,
                                                              const StepBudget& budget) {
  std::unique_lock lock(task.tables_mutex(), std::try_to_lock);
  while (!lock && !lock.try_lock_for(std::chrono::milliseconds(1))) {
    if (IsCancelled(budget)) return Cancelled();
  }
  return lock;
}

absl::Status Suggest(const Batch& batch, Policy policy, std::span<uint8_t> moves,
                     const StepBudget& budget) {
  const auto move_of = [&](size_t i) { return Row(moves, i, batch.task().spaces().parts); };
  std::ranges::fill(moves, 0);
  if (policy == Policy::kBest) {
    return WithTables(batch, budget,
                      [&](size_t i) { return batch.episode(i).Best(move_of(i), budget); });
  }
  for (size_t i = 0; i < batch.options().count; ++i) {
    if (batch.progress(i).phase == Phase::kOver) continue;
    policy == Policy::kRandom ? MoveAtRandom(batch, i, move_of(i))
                              : batch.episode(i).RuleOfThumb(move_of(i));
  }
  return absl::OkStatus();
}

absl::Status Evaluate(const Batch& batch, Move moves, std::span<double> of_states,
                      std::span<double> of_moves, const StepBudget& budget) {
  std::ranges::fill(of_states, 0);
  std::ranges::fill(of_moves, 0);
  return WithTables(batch, budget, [&](size_t i) {
    absl::StatusOr<double> value = batch.episode(i).Value(budget);
    of_states[i] = value.value_or(0);
    if (!value.ok() || moves.empty()) return value.status();
    value = batch.episode(i).ActionValue(Row(moves, i, batch.task().spaces().parts), budget);
    of_moves[i] = value.value_or(0);
    return value.status();
  });
}

absl::StatusOr<ChanceOutcomes> Enumerate(const Batch& batch, Move moves, size_t most_rows,
                                         const StepBudget& budget) {
  const Spaces& spaces = batch.task().spaces();
  ChanceOutcomes all{.counts = std::vector<uint32_t>(batch.options().count)};
  // The observation, the mask, the reward and whether it ends.
  std::tuple<std::vector<int16_t>, std::vector<uint8_t>, int, bool> told;
  std::get<0>(told).resize(spaces.columns.size());
  std::get<1>(told).resize(spaces.mask_bytes());
  absl::flat_hash_map<decltype(told), size_t> rows;
  bool overflowed = false;
  const auto add = [&](double chance, const Episode& next, StepResult result) {
    if (overflowed || chance == 0) return;
    WriteView(next, spaces, 0, {std::get<0>(told), std::get<1>(told)});
    std::get<2>(told) = result.reward;
    std::get<3>(told) = result.terminated;
    const auto [entry, is_new] = rows.try_emplace(told, all.chances.size());
    if (is_new) {
      all.chances.push_back(0);
      all.results.push_back(result);
      std::ranges::copy(std::get<0>(told), std::back_inserter(all.observations));
      std::ranges::copy(std::get<1>(told), std::back_inserter(all.masks));
      overflowed = all.chances.size() > most_rows;
    }
    all.chances[entry->second] += chance;
  };
  absl::Status status = WithTables(batch, budget, [&](size_t i) {
    rows.clear();
    absl::Status listed = batch.episode(i).ForEachOutcome(Row(moves, i, spaces.parts), budget, add);
    all.counts[i] = rows.size();
    if (!overflowed) return listed;
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the moves have more than %d outcomes; ask about fewer environments or stacks", most_rows));
  });
  if (!status.ok()) return status;
  return all;
}

}  // namespace polyrules::env
