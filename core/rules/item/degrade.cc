#include "core/rules/item/degrade.h"

#include <algorithm>
#include <limits>

namespace polyrules {
namespace {

void BecomeType(Item& item, ObjectId type, const World& world) {
  item.type = type;
  if (!world.ruleset->items.have_own_materials) item.material = world.MaterialOf(type);
}

void DegradeBook(Item& book, const Item& old, Play& play) {
  const int readings = std::min<int>(old.times_read + 1, std::numeric_limits<uint16_t>::max());
  const bool fades = play.ruleset.items.books_go_blank;
  if (fades && play.ruleset[book.type].spell_level == 0) return;
  if (!fades || readings <= kMostBookReadings) {
    book.times_read = readings;
    return;
  }
  BecomeType(book, play.ruleset.known_objects.blank_book, play.world);
  if (play.dice.Wants(Detail::kTimesRead)) book.times_read = play.dice.Between(0, readings - 1);
}

void DegradeGems(Item& gems, const Item& old, Play& play) {
  if (old.material != Material::kMineral || gems.material == Material::kMineral) return;
  if (!play.dice.Happens(Chance(gems.quantity - 1, 4))) return;
  gems.type = play.ruleset.known_objects.rock;
  gems.material = Material::kMineral;
  gems.quantity /= 2;
}

}  // namespace

DegradeResult FuseAndDegrade(Item& item, const Item& old, bool may_fuse_by_chance, Play& play) {
  Dice& dice = play.dice;
  const ObjectType& type = play.ruleset[item.type];
  DegradeResult wear{item.type};
  if (item.quantity > 1) {
    wear.fused = !type.Is(Tag::kStackable) ||
                 (may_fuse_by_chance && dice.Happens(Chance(item.quantity, 1000)));
    if (wear.fused) item.quantity = 1;
  }

  if (item.type == play.ruleset.known_objects.magic_marker) {
    item.recharged = 1;
  } else if (type.Is(Tag::kCharged) && !type.Is(ObjectClass::kTool) &&
             dice.Wants(Detail::kRecharged)) {
    if (dice.Happens(Chance(6 - item.recharged, 7))) ++item.recharged;
  }
  wear.recharged = item.recharged > old.recharged;
  if (type.Is(ObjectClass::kSpellbook)) DegradeBook(item, old, play);
  if (type.Is(ObjectClass::kGem)) DegradeGems(item, old, play);
  return wear;
}

}  // namespace polyrules
