#include "core/rules/item/piling.h"

namespace polyrules {

Odds VanishingOdds(const Ruleset& ruleset, const Item& container) {
  return container.type == ruleset.known_objects.bag_of_holding && container.IsCursed() ? OneIn(13)
                                                                                        : Odds{};
}

void Spill(const Item& container, Pile& pile, Play& play) {
  for (const Item& item : play.world.ContentsOf(container)) {
    const bool vanished = play.dice.Happens(VanishingOdds(play.ruleset, container));
    play.Tell(ItemSpilled{RefTo(item), pile.distance, vanished});
    if (!vanished) pile.items.push_back(item);
  }
}

void LayOnTop(const Item& item, Pile& pile) {
  // Inserting a value, not a range, goes through a copy, and stalls on reading that back.
  Item& laid = *pile.items.insert(pile.items.begin(), &item, &item + 1);
  laid.slot = Slot::kNone;
  laid.hand = Hand::kNone;
  laid.holder = 0;
  laid.merged = false;
  laid.retouched = false;
}

}  // namespace polyrules
