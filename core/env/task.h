#pragma once

// A reinforcement-learning task on the rules. docs/environments.md describes each.

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/analysis/advice/figure.h"
#include "core/chance/dice.h"
#include "core/env/position.h"
#include "core/env/spaces.h"
#include "core/state/world.h"

namespace polyrules::env {

// No item or species is worth more.
inline constexpr int kHighestValue = 10'000;

// A choice for each part, within the task's choices.
using Move = std::span<const uint8_t>;

struct StepResult {
  int reward = 0;
  bool terminated = false;
};

// All that there is to an episode. Users keep these, so the meaning of the numbers never changes.
struct StoredEpisode {
  World world;
  std::vector<int32_t> numbers;
};

inline bool HasNoItems(const World& world) {
  return world.hero.pack.empty() && world.monster_items.empty() &&
         std::ranges::all_of(world.piles, [](const Pile& pile) { return pile.items.empty(); });
}

// One game of a task. It has no dice of its own, and nothing of the game before shows in it.
class Episode {
 public:
  using OutcomeVisitor = absl::FunctionRef<void(double chance, const Episode& next, StepResult)>;

  virtual ~Episode() = default;

  virtual void Start(Dice& dice) = 0;
  // A choice that the mask forbids is harmless.
  virtual StepResult Step(Move move, Dice& dice) = 0;
  // The reward that has been held back, for an episode that is cut short.
  virtual int TakeUnpaid() { return 0; }

  virtual std::unique_ptr<Episode> Clone() const = 0;
  // Draws all that is hidden anew, from what the agent has been told alone.
  virtual void Redraw(Dice& /*dice*/) {}

  // These tell and use nothing that the task hides. Each part always has a choice that is allowed.
  virtual void Observe(std::span<int16_t> row) const = 0;
  virtual void Mask(MaskWriter& mask) const = 0;
  virtual std::string Render() const = 0;
  virtual void RuleOfThumb(std::span<uint8_t> move) const = 0;

  // The next four may fill tables of the task's, so the caller holds its `tables_mutex`.
  // Only if the task knows its best policy.
  virtual absl::Status Best(std::span<uint8_t> /*move*/, const StepBudget& /*budget*/) const {
    return absl::UnimplementedError("the task has no best policy");
  }
  // Only if the task is exact: the mean of the rewards to come under the best policy. It is
  // FAILED_PRECONDITION for a user's start from which that isn't known.
  virtual absl::StatusOr<double> Value(const StepBudget& /*budget*/) const { return NotExact(); }
  // The same, if this move is made first.
  virtual absl::StatusOr<double> ActionValue(Move /*move*/, const StepBudget& /*budget*/) const {
    return NotExact();
  }
  // Visits all that the move can lead to. Outcomes that are alike may come more than once.
  virtual absl::Status ForEachOutcome(Move /*move*/, const StepBudget& /*budget*/,
                                      OutcomeVisitor /*visit*/) const {
    return NotExact();
  }

  virtual StoredEpisode Store() const = 0;
  // The world is valid and of the task's ruleset. False if this is no state of the task.
  virtual bool Load(const StoredEpisode& stored) = 0;

 private:
  static absl::Status NotExact() { return absl::UnimplementedError("the task isn't exact"); }
};

// A position that a task has accepted. It starts one of that task's episodes, in place of
// Episode::Start. Threads may share it.
struct Opening {
  std::function<void(Episode&, Dice&)> start;
};

class Task {
 public:
  struct Facts {
    Spaces spaces;
    World world;
    bool knows_best = false;
    bool is_exact = false;
    bool has_stacks = false;   // A move has a part for each, even if there is only one.
    size_t episode_bytes = 0;  // In memory or stored, at most.
    size_t step_cost = 0;      // Roughly, in zaps of one stack.
  };

  virtual ~Task() = default;

  // It has yet to be started, and must not outlive the task.
  virtual std::unique_ptr<Episode> NewEpisode() = 0;
  // A refusal is an InvalidField, of the schema's EpisodeStart.
  virtual absl::StatusOr<Opening> Open(const Position& position, const StepBudget& budget) = 0;

  const Facts& facts() const { return facts_; }
  const Spaces& spaces() const { return facts_.spaces; }
  const Ruleset& ruleset() const { return *facts_.world.ruleset; }
  // Clones share a task, and may be on different threads. It is held for Open too.
  std::timed_mutex& tables_mutex() { return tables_mutex_; }

 protected:
  Facts facts_;

 private:
  std::timed_mutex tables_mutex_;
};

}  // namespace polyrules::env
