#include "core/rules/hero/luck.h"

#include <algorithm>

#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

constexpr int kLuckLimit = 10;
constexpr int kLuckItemBonus = 3;

struct LuckItems {
  int64_t count = 0;  // Those not cursed, less those cursed.
  int64_t tilt = 0;   // Those blessed, less those cursed.
  bool has_stone = false;
};

bool IsLuckyFedora(const Ruleset& ruleset, const Item& item) {
  return item.type == ruleset.known_objects.fedora && item.slot == Slot::kHelmet &&
         ruleset.hero.equipment.fedora == Fedora::kLuckItem;
}

LuckItems LuckItemsOf(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  LuckItems items;
  for (const Item& item : world.hero.pack) {
    if (!IsLuckItem(ruleset, item)) continue;
    items.has_stone |= item.type == ruleset.known_objects.luckstone;
    const int64_t units = item.IsCursed() ? -int64_t{item.quantity} : item.quantity;
    const int extra = IsLuckyFedora(ruleset, item) && !item.IsCursed() ? 2 : 0;
    items.count += units + extra;
    items.tilt += (item.buc == Buc::kUncursed ? 0 : units) + extra;
  }
  return items;
}

int BaseLuck(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  const bool hobbit = ruleset.hero.hobbits_are_lucky && hero.race->kin == Trait::kHobbit;
  const bool hatted = ruleset.hero.equipment.fedora == Fedora::kLuckyForArcheologists &&
                      hero.Is(Nature::kArcheologist) && hero.Wears(ruleset.known_objects.fedora);
  return (world.full_moon ? 1 : 0) + (hobbit ? 1 : 0) + (hatted ? 1 : 0);
}

}  // namespace

bool IsLuckItem(const Ruleset& ruleset, const Item& item) {
  return item.type == ruleset.known_objects.luckstone || IsLuckyFedora(ruleset, item) ||
         (item.IsArtifact() && ruleset[item.artifact].powers_in_pack.Has(Power::kLuck));
}

int Luck(const World& world) {
  if (world.hero.pack.empty()) return world.hero.luck;
  const LuckItems items = LuckItemsOf(world);
  if (items.count == 0 && !items.has_stone) return world.hero.luck;
  return world.hero.luck + (items.count < 0 ? -kLuckItemBonus : kLuckItemBonus);
}

void ChangeLuck(int amount, Cause cause, Play& play) {
  Set(Stat::kLuck, std::clamp(play.hero.luck + amount, -kLuckLimit, kLuckLimit), cause, play);
}

void TimeOutLuck(Play& play) {
  constexpr int kInterval = 600;
  const World& world = play.world;
  const Hero& hero = play.hero;
  if (world.turn % (kInterval / 2) != 0) return;
  if (world.turn % kInterval != 0 && !HasAmulet(world)) return;
  const LuckItems items = LuckItemsOf(world);
  const bool unshielded = !items.has_stone && items.count == 0;
  const int base = BaseLuck(world);
  if (hero.luck > base && (unshielded || items.tilt < 0)) {
    Set(Stat::kLuck, hero.luck - 1, Cause::kTime, play);
  } else if (hero.luck < base && (unshielded || items.tilt > 0)) {
    Set(Stat::kLuck, hero.luck + 1, Cause::kTime, play);
  }
}

}  // namespace polyrules
