#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "core/analysis/simulate.h"
#include "core/env/task.h"

namespace polyrules::env {

// What becomes of an environment whose episode has ended, as Gymnasium defines it.
enum class Autoreset : uint8_t { kNextStep, kSameStep, kDisabled };
enum class Policy : uint8_t { kRandom, kRuleOfThumb, kBest };
enum class Phase : uint8_t { kUnstarted, kPlaying, kOver };

// No episode lasts longer, whatever its time limit.
inline constexpr uint32_t kMostSteps = 1'000'000'000;

// Where an environment has got to. Its dice are a function of this alone.
struct Progress {
  uint64_t seed = 0;
  uint64_t episode = 0;  // From 0, since it was seeded.
  uint32_t steps = 0;
  Phase phase{};
};

// Arrays with a row for each environment.
struct Views {
  std::span<int16_t> observations;
  std::span<uint8_t> masks;
};

struct Transitions {
  Views next;
  std::span<double> rewards;
  std::span<uint8_t> terminated;
  std::span<uint8_t> truncated;
  Views last;  // With kSameStep, the rows of the episodes that ended are filled.
};

// Independent environments of one task. What each does depends on its seed and its moves alone.
class Batch {
 public:
  struct Options {
    size_t count = 1;
    Autoreset autoreset{};
    uint32_t time_limit = kMostSteps;
  };

  // Until they are seeded, the environments have the seeds from `seed` on.
  Batch(std::unique_ptr<Task> task, const Options& options, uint64_t seed);

  // Starts the seed's first episode, or without one the environment's next.
  void Reset(size_t index, std::optional<uint64_t> seed);
  // Changes the dice from here on, and nothing else.
  void Reseed(size_t index, uint64_t seed) { slots_[index].progress.seed = seed; }

  // The rest need every environment to have been started.
  void View(const Views& out) const;
  // With kDisabled no episode may be over.
  void Step(Move moves, const Transitions& out, int threads, const RunTogether& together);
  // An environment that is over gets the first choice. The dice of the episodes stay as they are.
  absl::Status Suggest(Policy policy, std::span<uint8_t> moves, const StepBudget& budget) const;

  const Task& task() const { return *task_; }
  const Options& options() const { return options_; }
  const Episode& episode(size_t index) const { return *slots_[index].episode; }
  const Progress& progress(size_t index) const { return slots_[index].progress; }
  // As Episode::Load. After a failure the batch is of no use.
  bool Load(size_t index, const Progress& progress, const StoredEpisode& stored);

 private:
  struct Slot {
    std::unique_ptr<Episode> episode;
    Progress progress;
  };

  void View(size_t index, const Views& out) const;
  void Step(size_t index, Move move, const Transitions& out, World& scratch);
  void MoveAtRandom(const Slot& slot, std::span<uint8_t> move) const;

  std::unique_ptr<Task> task_;
  Options options_;
  std::vector<Slot> slots_;
};

}  // namespace polyrules::env
