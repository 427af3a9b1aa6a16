#include "core/rules/item/degrade.h"

#include <algorithm>
#include <limits>

namespace polyrules {
namespace {

void BecomeType(Item& item, ObjectId type, const World& world) {
  item.type = type;
  if (!world.ruleset->items.have_own_materials) item.material = world.MaterialOf(type);
}

void DegradeBook(Item& book, Play& play) {
  const int readings = std::min<int>(book.times_read + 1, std::numeric_limits<uint16_t>::max());
  const bool fades = play.ruleset.items.books_go_blank;
  book.times_read = 0;
  if (fades && play.ruleset[book.type].spell_level == 0) return;
  if (!fades || readings <= kMostBookReadings) {
    book.times_read = readings;
    return;
  }
  BecomeType(book, play.ruleset.known_objects.blank_book, play.world);
  if (play.dice.Wants(Detail::kTimesRead)) book.times_read = play.dice.Between(0, readings - 1);
}

void DegradeStones(Item& gems, Play& play) {
  if (gems.material == Material::kMineral) return;
  if (!play.dice.Happens(Chance(gems.quantity - 1, 4))) return;
  gems.type = play.ruleset.known_objects.rock;
  gems.material = Material::kMineral;
  gems.quantity /= 2;
}

}  // namespace

void FuseAndDegrade(Item& item, Material old_material, bool may_fuse_by_chance, Play& play) {
  Dice& dice = play.dice;
  const ObjectTraits type = play.ruleset.TraitsOf(item.type);
  if (item.quantity > 1) {
    const Odds by_chance = may_fuse_by_chance ? FusingOdds(item.quantity) : Odds{0, 1000};
    const uint32_t ways = type.Is(Tag::kStackable) ? by_chance.ways : by_chance.out_of;
    item.quantity = dice.Happens({ways, by_chance.out_of}) ? 1 : item.quantity;
  }

  if (item.type == play.ruleset.known_objects.magic_marker) {
    item.recharged = 1;
  } else if (!type.Is(ObjectClass::kTool) && type.Is(Tag::kCharged) &&
             dice.Wants(Detail::kRecharged)) {
    item.recharged += dice.Happens(Chance(6 - item.recharged, 7)) ? 1 : 0;
  }
  if (type.Is(ObjectClass::kSpellbook)) DegradeBook(item, play);
  if (type.Is(ObjectClass::kGem) && old_material == Material::kMineral) DegradeStones(item, play);
}

}  // namespace polyrules
