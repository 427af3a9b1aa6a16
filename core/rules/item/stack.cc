#include "core/rules/item/stack.h"

#include <limits>

#include "core/rules/conduct.h"
#include "core/rules/hero/luck.h"
#include "core/rules/item/transform.h"

namespace polyrules {
namespace {

constexpr int kMostUnitsLost = 30'000;

int UnitsLost(int quantity, Dice& dice) {
  if (quantity == 1) return 1;
  return dice.Between(
      1, quantity > std::numeric_limits<int16_t>::max() ? kMostUnitsLost : quantity - 1);
}

Hit Shudder(Item& item, bool may_seed, Play& play) {
  if (item.type == play.ruleset.known_objects.scroll_of_mail) {
    play.Tell(ItemShuddered{RefTo(item), 0});
    return {.affected = true};
  }
  const bool seeded =
      may_seed && play.dice.HappensToAny(OneIn(45 + Luck(play.world)), item.quantity);
  const int lost = UnitsLost(item.quantity, play.dice);
  play.Tell(ItemShuddered{RefTo(item), lost});
  if (seeded) play.Tell(GolemSeeded{RefTo(item), item.material});
  item.quantity -= lost;
  const bool destroyed = item.quantity == 0;
  return {.affected = true, .seeded = seeded, .destroyed = destroyed, .emptied = destroyed};
}

}  // namespace

bool IsIndestructible(const Ruleset& ruleset, const Item& item) {
  return ruleset[item.type].Is(Tag::kIndestructible) || item.chained ||
         (item.IsArtifact() && ruleset[item.artifact].indestructible) ||
         (item.type == ruleset.known_objects.corpse && ruleset[item.species].Is(Trait::kRider));
}

bool IsImmune(const Ruleset& ruleset, const Item& item) {
  return ruleset[item.type].Is(Tag::kImmune) || IsIndestructible(ruleset, item);
}

Odds ShudderOdds(const ObjectType& type, const Item& item) {
  const int sound_one_in = item.IsBlessed() ? 12 : 8;
  const int one_in = type.Is(ObjectClass::kWand) || item.IsCursed() ? 3 : sound_one_in;
  return OneIn(item.quantity > kLargeStack ? one_in / 2 : one_in);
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

Hit HitStack(Item& item, bool may_seed, Play& play) {
  if (Resists(item, play)) return {};
  if (play.dice.Happens(ShudderOdds(play.ruleset[item.type], item))) {
    return Shudder(item, may_seed, play);
  }
  Transform(item, play);
  return {.affected = true, .emptied = true};
}

}  // namespace polyrules
