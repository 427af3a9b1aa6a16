#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "core/analysis/simulate.h"
#include "core/env/task.h"

namespace polyrules::env {

// What becomes of an environment whose episode has ended, as Gymnasium defines it. With kWait it
// idles while the others go on.
enum class Autoreset : uint8_t { kNextStep, kSameStep, kDisabled, kWait };
enum class Phase : uint8_t { kUnstarted, kPlaying, kOver };

// No episode lasts longer, whatever its time limit.
inline constexpr uint32_t kMostSteps = 1'000'000'000;

// Where an environment has got to. Its dice are a function of this alone.
struct Progress {
  uint64_t seed = 0;
  uint64_t episode = 0;  // From 0, since it was seeded.
  uint32_t steps = 0;
  Phase phase{};

  // For the random policy. They leave the episode's own as they are.
  Dice PolicyDice() const;
};

// Arrays with a row for each of some environments.
struct Views {
  std::span<int16_t> observations;
  std::span<uint8_t> masks;
};

void WriteView(const Episode& episode, const Spaces& spaces, size_t row, const Views& out);

struct Transitions {
  // Takes the next views of the environments from `first` on, while they are still in the cache.
  // Each of the step's threads calls it.
  absl::FunctionRef<void(size_t first, const Views&)> take_views;
  std::span<double> rewards;
  std::span<uint8_t> terminated;
  std::span<uint8_t> truncated;
  Views last;  // With kSameStep, the rows of the episodes that ended are filled.
};

// Independent environments of one task. What each does depends on its seed and its moves alone. A
// copy has the same future, and shares the task.
class Batch {
 public:
  struct Options {
    size_t count = 1;
    Autoreset autoreset{};
    uint32_t time_limit = kMostSteps;
  };

  // Until they are seeded, the environments have the seeds from `seed` on.
  Batch(std::shared_ptr<Task> task, const Options& options, uint64_t seed);

  // Each episode from now on starts from one of these, or with none as the task draws it.
  void SetOpenings(std::vector<Opening> openings);
  // Every environment must then be reset.
  void SetTimeLimit(uint32_t steps) { options_.time_limit = steps; }
  // Starts the seed's first episode, or without one the environment's next.
  void Reset(size_t index, std::optional<uint64_t> seed, const Opening* opening = nullptr);
  // Changes the dice from here on, and nothing else.
  void Reseed(size_t index, uint64_t seed) { slots_[index].progress.seed = seed; }
  // Gives every environment dice that differ for each number, and redraws what it hides.
  void Branch(uint64_t number);

  // The rest need every environment to have been started.
  void View(const Views& out) const;
  // With kDisabled no episode may be over.
  void Step(Move moves, const Transitions& out, int threads, const RunTogether& together);

  Task& task() const { return *task_; }
  const Options& options() const { return options_; }
  const Episode& episode(size_t index) const { return *slots_[index].episode; }
  const Progress& progress(size_t index) const { return slots_[index].progress; }
  // As Episode::Load. After a failure the batch is of no use.
  bool Load(size_t index, const Progress& progress, const StoredEpisode& stored);

 private:
  struct Slot {
    Slot(std::unique_ptr<Episode> own, const Progress& reached)
        : episode(std::move(own)), progress(reached) {}
    Slot(const Slot& other) : Slot(other.episode->Clone(), other.progress) {}
    Slot(Slot&&) = default;
    Slot& operator=(Slot&&) = default;

    std::unique_ptr<Episode> episode;
    Progress progress;
  };

  void Step(size_t index, Move move, const Transitions& out);
  // A bit for each of up to 64.
  uint64_t WhichAreOver(size_t first, size_t count) const;
  // `rows` has room for a chunk.
  void StepChunk(size_t chunk, Move moves, const Transitions& out, const Views& rows);

  std::shared_ptr<Task> task_;
  std::shared_ptr<const std::vector<Opening>> openings_;  // Null if there are none.
  Options options_;
  std::vector<Slot> slots_;
};

}  // namespace polyrules::env
