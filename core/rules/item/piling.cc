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

void LayOnTop(Item item, Pile& pile) {
  item.slot = Slot::kNone;
  item.hand = Hand::kNone;
  item.holder = 0;
  item.merged = false;
  item.retouched = false;
  pile.items.insert(pile.items.begin(), item);
}

}  // namespace polyrules
