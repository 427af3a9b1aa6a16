#pragma once

#include <span>
#include <vector>

#include "core/analysis/odds/merged_unknowns.h"
#include "core/analysis/tally.h"
// What the actions and tallies of a question can feel of each stack. Feeling too little gives wrong
// odds in silence, so a test plays random scenarios with and without what is left out here.

namespace polyrules {

// For zaps that are folded or chained, and the unknowns that DividedUnknowns calls shared. The
// arguments must outlive the result.
ImpressionOf ImpressionsOnZaps(const World& start, const Tally& tally, bool worn_things_matter);

// For any actions.
class Sensitivity {
 public:
  // `details` are those that the actions and tallies read. The scenario must outlive it.
  Sensitivity(const Scenario& scenario, Details details, std::span<const Tally* const> tallies);

  Impression Of(Place place, const Item& item) const;

  // Takes the stacks that are felt by their weight alone out of a start's pack, which makes every
  // replay cheaper. `weight` is that of those whose type was unknown.
  void Lighten(World& start, int64_t weight) const;

 private:
  bool IsOnlyWeight(const Item& item) const;
  bool CurseMatters(const Item& item) const;
  Item WithBlessingFelt(Item item) const;

  const World& start_;
  const Ruleset& ruleset_;
  bool feels_load_;
  bool feels_whole_pack_ = false;
  bool feels_piles_ = false;
  bool feels_contents_ = false;
  bool only_changes_hero_ = true;
  std::vector<ItemId> named_;
  // By place in the pack.
  std::vector<bool> is_only_weight_;
  int64_t known_weight_ = 0;
};

}  // namespace polyrules
