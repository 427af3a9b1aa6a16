#include "core/rules/hero/dropping.h"

#include "core/rules/hero/equipment.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/wearing.h"

namespace polyrules {
namespace {

// Null if there is none that weighs anything.
const Item* HeaviestLooseStack(const World& world) {
  const Item* heaviest = nullptr;
  int64_t most = 0;
  for (const Item& item : world.hero.pack) {
    if (item.slot != Slot::kNone || SticksToHero(*world.ruleset, item)) continue;
    if (const int64_t weight = WeightOf(item, world); weight > most) {
      most = weight;
      heaviest = &item;
    }
  }
  return heaviest;
}

void DropExcess(Play& play) {
  while (!play.hero.dead && EncumbranceOf(play.world) != Encumbrance::kUnencumbered) {
    const Item* const item = HeaviestLooseStack(play.world);
    if (item == nullptr) return play.Refuse(Reason::kNoSuchItem);
    if (play.ShouldStop()) return;
    Move(*item, Fate::kDropped, Cause::kRequest, play);
  }
}

}  // namespace

void Perform(const Drop& action, Play& play) {
  if (action.excess) return DropExcess(play);
  const Item* const item = play.hero.Find(action.item);
  if (item == nullptr) return play.Refuse(Reason::kNoSuchItem);
  if (item->GivesPowers()) return play.Refuse(Reason::kWorn);
  if (SticksToHero(play.ruleset, *item) ||
      (item->slot == Slot::kWeapon && IsWelded(play.ruleset, *item)))
    return play.Refuse(Reason::kCursed);
  Move(*item, Fate::kDropped, Cause::kRequest, play);
}

}  // namespace polyrules
