#include "core/rules/monster/belongings.h"

#include <algorithm>
#include <vector>

#include "core/rules/body.h"
#include "core/rules/item/piling.h"

namespace polyrules {
namespace {

bool IsHeldBy(const Item& item, MonsterIndex index) {
  return item.holder == index && !item.dropped;
}
bool IsWornBy(const Item& item, MonsterIndex index) {
  return item.holder == index && item.GivesPowers();
}

Fate FateOn(const Species& form, const Item& item, const Ruleset& ruleset) {
  if (item.slot == Slot::kWeapon) return WieldsWeapons(form) ? Fate::kWorn : Fate::kDropped;
  const Trait lack = ruleset.monsters.helmet_needs_head ? Trait::kNoHead : Trait::kNoHands;
  return item.slot == Slot::kHelmet && form.Is(lack) ? Fate::kDropped
                                                     : ArmorFate(ruleset, form, item);
}

// Moves each of a monster's items as `fate_of` says; kWorn leaves it as it is.
template <typename FateOf>
void Dispose(MonsterIndex index, Cause cause, Play& play, FateOf fate_of) {
  World& world = play.world;
  const int distance = world.monsters[index].distance;
  for (Item& item : world.monster_items) {
    const Fate fate = IsHeldBy(item, index) ? fate_of(item) : Fate::kWorn;
    if (fate == Fate::kWorn) continue;
    play.Tell(ItemMoved{RefTo(item), fate, cause, index});
    item.slot = Slot::kNone;
    if (fate == Fate::kDropped) DecayIfCrysknife(item, play);
    const bool joins_pile = fate == Fate::kDropped && distance > 0;
    if (joins_pile) LayOnTop(item, world.PileAt(distance));
    if (joins_pile || fate == Fate::kDestroyed) item.quantity = 0;
    item.dropped = fate == Fate::kDropped;
  }
  std::erase_if(world.monster_items, [](const Item& item) { return item.quantity == 0; });
}

void DisposeOfOne(const Item& item, Fate fate, Cause cause, Play& play) {
  Dispose(item.holder, cause, play,
          [fate, id = item.id](const Item& other) { return other.id == id ? fate : Fate::kWorn; });
}

}  // namespace

Item* WornBy(MonsterIndex index, Slot slot, World& world) {
  const auto found = std::ranges::find_if(world.monster_items, [&](const Item& item) {
    return IsWornBy(item, index) && item.slot == slot;
  });
  return found == world.monster_items.end() ? nullptr : &*found;
}

Powers PowersForMonster(const Ruleset& ruleset, const Item& item) {
  Powers powers = ruleset[item.artifact].powers_in_pack;
  if (item.slot == Slot::kWeapon) powers |= ruleset[item.artifact].powers_in_use;
  if (item.GivesPowers()) powers |= PowersOf(ruleset, item);
  return powers;
}

Powers BelongingsPowers(MonsterIndex index, const World& world) {
  Powers powers;
  for (const Item& item : world.monster_items) {
    if (IsHeldBy(item, index)) powers |= PowersForMonster(*world.ruleset, item);
  }
  return powers;
}

int CancellationOf(MonsterIndex index, const World& world) {
  Cancellation cancellation;
  for (const Item& item : world.monster_items) {
    if (IsWornBy(item, index)) cancellation.Add(*world.ruleset, item);
  }
  const BodyRules& rules = world.ruleset->bodies;
  const Species& form = (*world.ruleset)[world.monsters[index].species];
  int own =
      rules.negation_goes_by_tenths && (form.Is(Trait::kMinion) || form.Is(Trait::kCleric)) ? 1 : 0;
  for (const int step : {49, 69, 99})
    own += rules.magic_resistance_cancels_magic && form.magic_resistance >= step ? 1 : 0;
  return std::max(cancellation.level(), own);
}

int ArmorClassOf(MonsterIndex index, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  int armor_class = ruleset[world.monsters[index].species].armor_class;
  for (const Item& item : world.monster_items) {
    if (!IsWornBy(item, index)) continue;
    if (ruleset[item.type].Is(ObjectClass::kArmor)) armor_class -= ArmorValue(ruleset, item);
    if (item.type == ruleset.known_objects.amulet_of_guarding)
      armor_class -= kAmuletOfGuardingBonus;
  }
  return armor_class;
}

Influences InfluencesOn(MonsterIndex index, const World& world) {
  Influences influences;
  for (const Item& item : world.monster_items) {
    if (!IsHeldBy(item, index)) continue;
    if (item.type == world.ruleset->known_objects.candelabrum) influences.holds_candelabrum = true;
    const SpeciesId dragon = item.GivesPowers() ? DragonOf(*world.ruleset, item) : SpeciesId::kNone;
    // A suit decides before a cloak does.
    if (dragon != SpeciesId::kNone &&
        (item.slot == Slot::kSuit || influences.dragon == SpeciesId::kNone)) {
      influences.dragon = dragon;
    }
  }
  return influences;
}

void ShedArmor(MonsterIndex index, Play& play) {
  const Species& form = play.ruleset[play.world.monsters[index].species];
  Dispose(index, Cause::kForm, play,
          [&](const Item& item) { return FateOn(form, item, play.ruleset); });
}

void DropEverything(MonsterIndex index, Play& play) {
  Dispose(index, Cause::kDeath, play, [](const Item&) { return Fate::kDropped; });
}

void Destroy(const Item& item, Cause cause, Play& play) {
  DisposeOfOne(item, Fate::kDestroyed, cause, play);
}

void Shed(const Item& item, Cause cause, Play& play) {
  DisposeOfOne(item, Fate::kDropped, cause, play);
}

void Leave(Item item, MonsterIndex index, Play& play) {
  play.Tell(ItemCreated{item, Cause::kDeath, index});
  if (const int distance = play.world.monsters[index].distance; distance > 0) {
    return LayOnTop(item, play.world.PileAt(distance));
  }
  item.holder = index;
  item.dropped = true;
  play.world.monster_items.push_back(item);
}

void RefitOnMonster(Item& item, Play& play) {
  if (item.slot == Slot::kWeapon) return;
  const Species& form = play.ruleset[play.world.monsters[item.holder].species];
  if (play.ruleset[item.type].slot == item.slot &&
      FateOn(form, item, play.ruleset) == Fate::kWorn) {
    return;
  }
  play.Tell(ItemMoved{RefTo(item), Fate::kCarried, Cause::kReverting, item.holder});
  item.slot = Slot::kNone;
}

}  // namespace polyrules
