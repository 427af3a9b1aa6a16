#include "core/rules/item/stack.h"

#include <array>

#include "core/rules/conduct.h"
#include "core/rules/item/transform.h"

namespace polyrules {
namespace {

Hit Shudder(Item& item, Odds seeding, Play& play) {
  if (item.type == play.ruleset.known_objects.scroll_of_mail) {
    play.Tell(ItemShuddered{RefTo(item), 0});
    return Hit::Unharmed();
  }
  const bool seeded = play.dice.HappensToAny(seeding, item.quantity);
  const int lost = play.dice.Between(1, MostUnitsLost(item.quantity));
  play.Tell(ItemShuddered{RefTo(item), lost});
  if (seeded) play.Tell(GolemSeeded{RefTo(item), item.material});
  item.quantity -= lost;
  return Hit::Shuddered(seeded, item.quantity == 0);
}

}  // namespace

bool IsIndestructible(const Ruleset& ruleset, const Item& item) {
  return ruleset.TraitsOf(item.type).Is(Tag::kIndestructible) || item.chained ||
         (item.IsArtifact() && ruleset[item.artifact].indestructible) ||
         (item.type == ruleset.known_objects.corpse && ruleset[item.species].Is(Trait::kRider));
}

bool IsImmune(const Ruleset& ruleset, const Item& item) {
  if (!ruleset.TraitsOf(item.type).Is(Tag::kMayHaveOwnRule) && !item.IsArtifact()) [[likely]] {
    return false;
  }
  return ruleset.TraitsOf(item.type).Is(Tag::kImmune) || IsIndestructible(ruleset, item);
}

Odds ShudderOdds(const ObjectTraits& type, const Item& item) {
  static constexpr std::array<uint32_t, kBucNames.size()> kOneInByBuc = {8, 12, 3};
  const uint32_t one_in = kOneInByBuc[Index(type.Is(ObjectClass::kWand) ? Buc::kCursed : item.buc)];
  return {1, item.quantity > kLargeStack ? one_in / 2 : one_in};
}

bool ResistsByChance(const Item& item, Play& play) {
  if (play.dice.Happens(Percent(item.IsArtifact() ? 95 : 5))) {
    play.Tell(ItemResisted{RefTo(item), false});
    return true;
  }
  Break(Conduct::kPolypileless, play);
  return false;
}

bool Resists(const Item& item, Play& play) {
  if (!IsImmune(play.ruleset, item)) return ResistsByChance(item, play);
  play.Tell(ItemResisted{RefTo(item), true});
  return true;
}

Hit HitStack(Item& item, Odds seeding, Play& play) {
  if (Resists(item, play)) return {};
  if (play.dice.Happens(ShudderOdds(play.ruleset.TraitsOf(item.type), item))) {
    return Shudder(item, seeding, play);
  }
  Transform(item, play);
  return Hit::Changed();
}

}  // namespace polyrules
