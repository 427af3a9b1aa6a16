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

// How a pet gets onto a trap.
enum class Approach : uint8_t { kWhistled, kOnFoot };

// Every state that repeated tries can put a pet in, and the odds of going from each to each. They
// are found by replaying the rules. No time passes between tries.
//
// States that differ only in sex, hit points, tameness or belongings that are no gear and that no
// polymorph reads are one state, which is replayed as it was first found.
class PetChain {
 public:
  struct Step {
    uint32_t to = 0;
    double chance = 0;
  };

  struct GearLoss {
    double destroyed = 0;
    double dropped = 0;
  };

  struct State {
    Monster pet;
    std::vector<Item> belongings;
    std::vector<Step> steps;       // In rising order.
    std::vector<GearLoss> losses;  // In one try, for each piece of gear().
    TrapState trap{};
    bool is_final = false;     // No try can give it another form.
    bool is_stranded = false;  // It can't reach the trap, and so is final too.
  };

  static constexpr uint32_t kLost = 0;  // Dead, or no longer tame.
  static constexpr uint32_t kStart = 1;

  // The pet is the first monster, which must be alive and tame. The source is a wand, spell or
  // trap.
  static absl::StatusOr<PetChain> Explore(const World& start, Source source,
                                          const StepBudget& budget, Approach approach = {});

  std::span<const State> states() const { return states_; }
  // As GearOfPet lists it at the start.
  std::span<const ItemId> gear() const { return gear_; }

  // The state of a pet that holds `belongings`, or else the first of its species; nothing if no
  // try leads to that species.
  std::optional<uint32_t> Find(const Monster& pet, std::span<const Item> belongings) const;

 private:
  // Species, true species, level, whether it is on a timer, and the ids and types of belongings.
  using Key = std::tuple<SpeciesId, SpeciesId, int, bool, bool,
                         std::vector<std::tuple<ItemId, ObjectId, Slot>>>;

  Key KeyOf(const Monster& pet, std::span<const Item> belongings) const;
  bool Follows(const Item& item) const;
  World AloneWithPet(const World& start) const;
  uint32_t Add(const World& world);
  void CountLosses(const World& world, double probability, State& from) const;

  const Ruleset* ruleset_ = nullptr;
  std::vector<ItemId> gear_;
  std::vector<State> states_;
  absl::flat_hash_map<Key, uint32_t> by_key_;
  absl::flat_hash_map<SpeciesId, uint32_t> by_species_;
};

// Whether the chain's states are all that decide what tries do to the scenario's pet. They aren't
// where hit points decide whether it survives a later try, or where something that matters is
// unknown.
bool IsChainExact(const Scenario& scenario, int tries);

}  // namespace polyrules
