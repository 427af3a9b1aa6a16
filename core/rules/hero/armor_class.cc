#include "core/rules/hero/armor_class.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

int DexterityArmor(int dexterity) {
  return dexterity <= 7 || dexterity > 20 ? dexterity / 2 - 4 : std::max(0, dexterity - 14);
}

// What the SLASH'EM family gives for moving freely.
int Agility(const World& world) {
  const Hero& hero = world.hero;
  const Item* const suit = hero.Worn(Slot::kSuit);
  int bonus = DexterityArmor(Effective(world, Attribute::kDex));
  if (suit == nullptr && hero.Is(Nature::kDoppelganger)) bonus += hero.level / 4 + 1;
  if (suit == nullptr && (hero.Is(Nature::kLycanthrope) || hero.Is(Nature::kLunatic)))
    bonus += hero.level / 4 + 1;
  if (hero.Is(Nature::kMonk) && IsLightlyClad(world) && hero.Worn(Slot::kWeapon) == nullptr) {
    bonus += std::min(hero.level / 2 + 2, 11);
  }
  return bonus;
}

int OwnMakeBonus(const Origin& origin, ObjectId type) {
  const auto found = std::ranges::find(origin.own_armor, type, &std::pair<ObjectId, int>::first);
  return found == origin.own_armor.end() ? 0 : found->second;
}

int ProtectionFrom(const Item& item, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const KnownObjects& known = ruleset.known_objects;
  if (item.type == known.ring_of_protection) return item.enchantment;
  if (item.type == known.amulet_of_guarding) return kAmuletOfGuardingBonus;
  if (!ruleset[item.type].Is(ObjectClass::kArmor)) return 0;
  const int times = ruleset[item.artifact].quirks.Has(ArtifactQuirk::kDoublesItsArmor) ? 2 : 1;
  return times * ArmorValue(ruleset, item) - (item.type == known.victorian_underwear ? 2 : 0) +
         std::max(OwnMakeBonus(*world.hero.role, item.type),
                  OwnMakeBonus(*world.hero.race, item.type));
}

}  // namespace

int ArmorClass(const World& world) {
  constexpr int kNatural = 10;
  const Hero& hero = world.hero;
  int64_t armor_class = hero.form ? (*world.ruleset)[hero.form->species].armor_class : kNatural;
  armor_class -= int64_t{hero.protection} + hero.ArmorBonusOf(hero.form_species());
  for (const Item& item : hero.pack) {
    if (item.GivesPowers() && !item.merged) armor_class -= ProtectionFrom(item, world);
  }
  if (world.ruleset->hero.equipment.agility_improves_armor_class) armor_class -= Agility(world);
  return Bounded(armor_class);
}

bool IsLightlyClad(const World& world) {
  const Item* const suit = world.hero.Worn(Slot::kSuit);
  return world.hero.Worn(Slot::kShield) == nullptr &&
         (suit == nullptr || (*world.ruleset)[suit->type].Is(Tag::kLightRobe));
}

void AdjustArmorBonus(int amount, Play& play) {
  auto& bonuses = play.hero.armor_bonuses;
  const SpeciesId body = play.hero.form_species();
  auto entry = std::ranges::lower_bound(bonuses, body, {}, &std::pair<SpeciesId, int>::first);
  if (entry == bonuses.end() || entry->first != body) entry = bonuses.insert(entry, {body, 0});
  entry->second = Bounded(int64_t{entry->second} + amount);
  play.Tell(ArmorBonusChanged{body, entry->second});
  if (entry->second == 0) bonuses.erase(entry);
}

}  // namespace polyrules
