#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/advice/figure.h"
#include "core/analysis/advice/pet_chain.h"
#include "core/state/actions.h"

namespace polyrules {

struct PetValues {
  static PetValues ByDifficulty(const Ruleset& ruleset);

  double Of(const Monster& pet) const {
    return IsStillPet(pet) ? by_species[Index(pet.species)] : loss;
  }

  double OfGear(ItemId id) const;

  std::vector<double> by_species;  // Indexed by id.
  double loss = 0;                 // Of a pet that is dead or no longer tame.
  // What it costs to have a piece of gear destroyed, which is never below 0. Others cost nothing.
  std::vector<std::pair<ItemId, double>> gear;
};

// When to stop changing a pet, for the greatest expected value at the end, less that of the gear
// destroyed on the way. On a tie it stops.
//
// It never changes once solved, so threads may share it, and copies share the chain.
class PetPolicy {
 public:
  // The pet, source and approach are as for PetChain::Explore.
  static absl::StatusOr<PetPolicy> Solve(const World& start, Source source, PetValues values,
                                         int tries, const StepBudget& budget = {},
                                         Approach approach = {});

  // `tries_left` is from 0 to tries(). `belongings` is World::monster_items, and may be left out if
  // the pet began with nothing.
  bool ShouldChange(const Monster& pet, int tries_left,
                    std::span<const Item> belongings = {}) const;
  // The expected value at the end less the gear's cost, if the policy is followed from here.
  double Value(const Monster& pet, int tries_left, std::span<const Item> belongings = {}) const;

  // The same, for a state of the chain.
  bool ShouldChange(uint32_t state, int tries_left) const {
    return Value(state, tries_left) > Value(state, 0);
  }
  double Value(uint32_t state, int tries_left) const { return by_tries_left_[tries_left][state]; }
  double GearCost(uint32_t state, int tries_left) const { return gear_costs_[tries_left][state]; }

  struct Course {
    std::vector<double> ends;                // The chance of ending in each state of the chain.
    std::vector<PetChain::GearLoss> losses;  // On the way there, for each piece of its gear.
  };
  // From the start, with all the tries.
  Course Follow() const;

  const PetChain& chain() const { return *chain_; }
  const PetValues& values() const { return values_; }
  Source source() const { return source_; }
  int tries() const { return static_cast<int>(by_tries_left_.size()) - 1; }

 private:
  PetPolicy() = default;
  void AddTry(std::span<const double> costs_of_try);

  std::shared_ptr<const PetChain> chain_;
  PetValues values_;
  Source source_{};
  std::vector<std::vector<double>> by_tries_left_;
  std::vector<std::vector<double>> gear_costs_;
};

// What following a policy gives.
struct PetOutlook {
  struct Gear {
    Figure destroyed;
    Figure dropped;
  };

  Figure value;  // Of the pet alone.
  Figure loss;
  uint64_t trials = 0;  // If they were sampled.
  Figure gear_cost;
  std::vector<Gear> gear;  // For each piece of the chain's.
};

PetOutlook OutlookInChain(const PetPolicy& policy);

// Plays the policy by the full rules, with what is unknown drawn for each trial.
absl::StatusOr<PetOutlook> SampleOutlook(const PetPolicy& policy, const Scenario& scenario,
                                         uint64_t seed, const StepBudget& budget = {});

}  // namespace polyrules
