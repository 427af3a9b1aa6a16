#pragma once

// A reinforcement-learning task on the rules. docs/environments.md describes each.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "core/analysis/advice/figure.h"
#include "core/chance/dice.h"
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
  virtual ~Episode() = default;

  virtual void Start(Dice& dice) = 0;
  // A choice that the mask forbids is harmless. `scratch` began as the task's world, and is for the
  // task to use as it likes.
  virtual StepResult Step(Move move, Dice& dice, World& scratch) = 0;

  // These tell and use nothing that the task hides. Each part always has a choice that is allowed.
  virtual void Observe(std::span<int16_t> row) const = 0;
  virtual void Mask(MaskWriter& mask) const = 0;
  virtual std::string Render() const = 0;
  virtual void RuleOfThumb(std::span<uint8_t> move) const = 0;
  // Only if the task knows its best policy. It fills tables of the task's, so it is for one thread.
  virtual absl::Status Best(std::span<uint8_t> /*move*/, const StepBudget& /*budget*/) const {
    return absl::UnimplementedError("the task has no best policy");
  }

  virtual StoredEpisode Store() const = 0;
  // The world is valid and of the task's ruleset. False if this is no state of the task.
  virtual bool Load(const StoredEpisode& stored) = 0;
};

class Task {
 public:
  struct Facts {
    Spaces spaces;
    World world;
    bool knows_best = false;
    size_t episode_bytes = 0;  // In memory or stored, at most.
    size_t step_cost = 0;      // Roughly, in zaps of one stack.
  };

  virtual ~Task() = default;

  // It has yet to be started, and must not outlive the task.
  virtual std::unique_ptr<Episode> NewEpisode() = 0;

  const Facts& facts() const { return facts_; }
  const Spaces& spaces() const { return facts_.spaces; }
  const Ruleset& ruleset() const { return *facts_.world.ruleset; }

 protected:
  Facts facts_;
};

}  // namespace polyrules::env
