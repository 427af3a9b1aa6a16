#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "core/analysis/advice/figure.h"
#include "core/state/actions.h"

namespace polyrules {

inline bool IsStillPet(const Monster& monster) { return monster.IsAlive() && monster.IsTame(); }

// Every state that repeated tries can put a pet in, and the odds of going from each to each. They
// are found by replaying the rules. No time passes between tries.
//
// States that differ only in sex, hit points, tameness or belongings that no polymorph reads are
// one state, which is replayed as it was first found.
class PetChain {
 public:
  struct Step {
    uint32_t to = 0;
    double chance = 0;
  };

  struct State {
    Monster pet;
    std::vector<Item> belongings;
    std::vector<Step> steps;  // In rising order.
    TrapState trap{};
    bool is_final = false;  // No try can give it another form.
  };

  static constexpr uint32_t kLost = 0;  // Dead, or no longer tame.
  static constexpr uint32_t kStart = 1;

  // The pet is the first monster, which must be alive and tame. The source is a wand, spell or
  // trap.
  static absl::StatusOr<PetChain> Explore(const World& start, Source source,
                                          const StepBudget& budget);

  std::span<const State> states() const { return states_; }

  // The state of a pet that holds `belongings`, or else the first of its species; nothing if no
  // try leads to that species.
  std::optional<uint32_t> Find(const Monster& pet, std::span<const Item> belongings) const;

 private:
  // Species, true species, level, whether it is on a timer, and the ids and types of belongings.
  using Key = std::tuple<SpeciesId, SpeciesId, int, bool, bool,
                         std::vector<std::tuple<ItemId, ObjectId, Slot>>>;

  Key KeyOf(const Monster& pet, std::span<const Item> belongings) const;
  uint32_t Add(const World& world);

  const Ruleset* ruleset_ = nullptr;
  std::vector<State> states_;
  absl::flat_hash_map<Key, uint32_t> by_key_;
  absl::flat_hash_map<SpeciesId, uint32_t> by_species_;
};

// Whether the chain's states are all that decide what tries do to the scenario's pet. They aren't
// where hit points decide whether it survives a later try, or where something that matters is
// unknown.
bool IsChainExact(const Scenario& scenario, int tries);

}  // namespace polyrules
