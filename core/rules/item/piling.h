#pragma once

#include <algorithm>

#include "core/rules/play.h"
// The order of the stacks in a pile. The templates also serve the batch engine's own stacks.

namespace polyrules {

// Stacks from `first_new` on fall on the pile before them, one after another, and come to rest
// under its top boulders.
template <typename Iterator, typename IsBoulder>
void LandOnTop(Iterator top, Iterator first_new, Iterator end, IsBoulder is_boulder) {
  std::reverse(first_new, end);
  std::rotate(std::find_if_not(top, first_new, is_boulder), first_new, end);
}

// As std::stable_partition, which would allocate.
template <typename Iterator, typename IsBoulder>
Iterator RaiseBoulders(Iterator top, Iterator end, IsBoulder is_boulder) {
  if (end - top <= 1) return top != end && is_boulder(*top) ? end : top;
  const Iterator middle = top + (end - top) / 2;
  return std::rotate(RaiseBoulders(top, middle, is_boulder), middle,
                     RaiseBoulders(middle, end, is_boulder));
}

inline auto BoulderTest(const Ruleset& ruleset) {
  return
      [boulder = ruleset.known_objects.boulder](const Item& item) { return item.type == boulder; };
}

inline bool CanSpill(const Ruleset& ruleset, const Pile& pile) {
  return ruleset.items.contents_spill &&
         std::ranges::any_of(pile.items, [](const Item& item) { return item.content_count > 0; });
}

// The chance that each stack in a container is lost rather than spilled.
Odds VanishingOdds(const Ruleset& ruleset, const Item& container);

// Appends what `container` held to the pile, for LandOnTop to put in place.
void Spill(const Item& container, Pile& pile, Play& play);

// Puts an item that nobody holds any more on top of a pile, which it isn't in yet.
void LayOnTop(const Item& item, Pile& pile);

}  // namespace polyrules
