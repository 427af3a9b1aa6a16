#pragma once

// What can be said of a batch without stepping it. Every environment must have been started, and
// its dice stay as they are.

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/env/batch.h"

namespace polyrules::env {

enum class Policy : uint8_t { kRandom, kRuleOfThumb, kBest };

// Waits for the task's tables, unless the call is cancelled first.
absl::StatusOr<std::unique_lock<std::timed_mutex>> LockTables(Task& task, const StepBudget& budget);

// An environment that is over gets the first choice.
absl::Status Suggest(const Batch& batch, Policy policy, std::span<uint8_t> moves,
                     const StepBudget& budget);

// As Episode::Value and, unless there are no moves, Episode::ActionValue. Both are 0 for an
// environment that is over.
absl::Status Evaluate(const Batch& batch, Move moves, std::span<double> of_states,
                      std::span<double> of_moves, const StepBudget& budget);

// A row for each outcome that an agent could tell from the rest.
struct ChanceOutcomes {
  std::vector<uint32_t> counts;  // Of rows, by environment.
  std::vector<double> chances;
  std::vector<StepResult> results;
  std::vector<int16_t> observations;
  std::vector<uint8_t> masks;
};

// RESOURCE_EXHAUSTED if there are more than `most_rows`.
absl::StatusOr<ChanceOutcomes> Enumerate(const Batch& batch, Move moves, size_t most_rows,
                                         const StepBudget& budget);

}  // namespace polyrules::env
