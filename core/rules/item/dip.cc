#include "core/rules/item/dip.h"

#include "core/rules/hero/wearing.h"
#include "core/rules/item/piling.h"
#include "core/rules/item/stack.h"
#include "core/rules/item/transform.h"

namespace polyrules {
namespace {

bool IsCovered(const Item& item, const Hero& hero) {
  const auto wears = [&](Slot slot) { return hero.Worn(slot) != nullptr; };
  if (!item.IsEquipped()) return false;
  if (item.slot == Slot::kRing) return wears(Slot::kGloves);
  if (item.slot == Slot::kShirt) return wears(Slot::kSuit) || wears(Slot::kCloak);
  return item.slot == Slot::kSuit && wears(Slot::kCloak);
}

void Change(Item& item, Potion potion, Play& play) {
  const Item old = item;
  play.Tell(PotionUsedUp{potion});
  Transform(item, play);
  if (play.ruleset.items.contents_spill) {
    Pile& floor = play.world.underfoot();
    const auto stacks = static_cast<ptrdiff_t>(floor.items.size());
    Spill(old, floor, play);
    LandOnTop(floor.items.begin(), floor.items.begin() + stacks, floor.items.end(),
              BoulderTest(play.ruleset));
  }
  Refit(item, old, Cause::kPolymorph, play);
}

bool Repair(Item& item, const ObjectType& type) {
  if (type.IsGear() && item.erosion + item.corrosion > 0) {
    item.erosion = item.corrosion = 0;
  } else if (item.enchantment < 0) {
    ++item.enchantment;
  } else if (type.spell_level > 0 && item.times_read > 0) {
    item.times_read = 0;
  } else {
    return false;
  }
  return true;
}

bool Fix(Item& item) {
  item.turns_left = 0;
  return std::exchange(item.original, ObjectId::kNone) != ObjectId::kNone;
}

void Restore(Item& item, Play& play) {
  const RestoreAbility rule = play.ruleset.items.restore_ability;
  const bool restored =
      (rule == RestoreAbility::kRepairs && Repair(item, play.ruleset[item.type])) ||
      (rule == RestoreAbility::kFixesHazyItems && Fix(item));
  if (!restored) return play.Refuse(Reason::kNothingToRestore);
  play.Tell(PotionUsedUp{Potion::kRestoreAbility});
  play.Tell(ItemAltered{item, Cause::kRestoreAbility});
}

}  // namespace

void Perform(const Dip& dip, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  Item* const item = play.hero.Find(dip.item);
  if (item == nullptr) return play.Refuse(Reason::kNoSuchItem);
  if (ruleset[item->type].Is(ObjectClass::kCoin)) return play.Refuse(Reason::kGold);
  if (item->merged || (IsCovered(*item, play.hero) && !ruleset.items.covered_items_can_be_dipped)) {
    return play.Refuse(Reason::kCovered);
  }

  if (item->type == ruleset.known_objects.potion_of_water && ruleset.items.dipped_water_is_lost) {
    UseUpOne(*item, Cause::kRequest, play);
  } else if (dip.potion == Potion::kPolymorph) {
    if (!Resists(*item, play)) Change(*item, dip.potion, play);
  } else if (item->type == ruleset.known_objects.potion_of_polymorph) {
    if (!ResistsByChance(*item, play)) Change(*item, dip.potion, play);
  } else {
    Restore(*item, play);
  }
}

}  // namespace polyrules
