#include "core/rules/hero/retouch.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/artifact.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/exercise.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"

namespace polyrules {
namespace {

bool IsInUse(const Item& item, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  return (item.IsEquipped() && (item.slot != Slot::kOffhand || world.hero.twoweapon)) ||
         (item.IsArtifact() && ruleset[item.artifact].active_in_pack) ||
         (ruleset[item.type].Is(ObjectClass::kTool) && (item.lit || item.content_count > 0));
}

bool IsOffTheSkin(const Item& item, const World& world) {
  if (world.ruleset->hero.form.retouching != Retouching::kHatedMetals) return false;
  const auto wears = [&](Slot slot) { return world.hero.Worn(slot) != nullptr; };
  return (item.IsHeld() && wears(Slot::kGloves)) ||
         (item.slot == Slot::kSuit && wears(Slot::kShirt)) ||
         (item.slot == Slot::kCloak && (wears(Slot::kShirt) || wears(Slot::kSuit)));
}

bool MayAnythingHurt(const World& world) {
  using enum Material;
  const bool hates = Hates(world, kSilver) || Hates(world, kIron) || Hates(world, kCopper);
  return std::ranges::any_of(world.hero.pack, [&](const Item& item) {
    return (hates || item.IsArtifact()) && MayHurt(item, world);
  });
}

void Sear(bool hated, Material material, bool bane, Play& play) {
  const int damage = play.dice.Total(2, [&](int part) {
    if (part == 0) return bane ? play.dice.Roll(1, 10) : 0;
    const int roll = hated ? play.dice.Roll(1, material == Material::kSilver ? 10 : 3) : 0;
    return play.ruleset.hero.equipment.searing_is_physical ? PhysicalDamage(roll, play.hero) : roll;
  });
  LoseHitPoints(damage, Cause::kRetouching, play);
  if (!play.hero.dead) Abuse(Attribute::kCon, play);
}

void TouchOnce(Item& item, Fate weapon_fate, Play& play) {
  item.retouched = true;
  const ItemId id = item.id;
  if (!MayHurt(item, play.world) || Touch(item, play) || play.hero.dead) return;
  const Item* const still = play.hero.Find(id);
  if (still == nullptr || !still->IsEquipped()) return;
  const bool is_in_hand = still->slot == Slot::kWeapon || (still->IsHeld() && play.hero.twoweapon);
  Move(*still, is_in_hand ? weapon_fate : Fate::kCarried, Cause::kRetouching, play);
}

}  // namespace

bool IsPetrifyingCorpse(const Ruleset& ruleset, const Item& item) {
  return item.type == ruleset.known_objects.corpse && ruleset[item.species].Is(Trait::kPetrifies);
}

bool Hates(const World& world, Material material) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  const bool all_metals = ruleset.hero.form.retouching == Retouching::kHatedMetals;
  const SpeciesId body = !hero.form && all_metals ? hero.race->species : hero.form_species();
  return IsHatedBy(ruleset[body], material) ||
         (material == Material::kSilver && hero.IsLycanthropic());
}

bool MayHurt(const Item& item, const World& world) {
  return (item.IsArtifact() || (IsMetallic(item.material) && Hates(world, item.material))) &&
         IsInUse(item, world);
}

bool Touch(Item item, Play& play) {
  const bool off_the_skin = IsOffTheSkin(item, play.world);
  const Reaction reaction = item.IsArtifact() ? React(item, play) : Reaction();
  if (play.hero.dead || reaction.evades) return false;
  if (play.ruleset.hero.form.retouching == Retouching::kOnlyCorpses) return true;
  const bool bane = item.IsArtifact() && IsBaneOf(play.ruleset[item.artifact], play.world);
  const bool hated = Hates(play.world, item.material);
  if (!bane && (!hated || off_the_skin)) return true;
  if (!reaction.blasted) Sear(hated, item.material, bane, play);
  return !play.hero.dead && !bane && item.material != Material::kSilver;
}

// Damage can end the form, and the retouching of that comes in between. It shares the marks, so
// it takes the weapon again and then only what has not been reached.
void TouchAllInUse(Fate weapon_fate, Play& play) {
  std::vector<Item>& pack = play.hero.pack;
  if (!play.retouching && !MayAnythingHurt(play.world)) [[likely]]
    return;
  const bool nested = std::exchange(play.retouching, true);
  if (Item* const offhand = play.hero.twoweapon ? play.hero.Worn(Slot::kOffhand) : nullptr)
    TouchOnce(*offhand, weapon_fate, play);
  if (Item* const weapon = play.hero.Worn(Slot::kWeapon); weapon != nullptr && !play.hero.dead)
    TouchOnce(*weapon, weapon_fate, play);
  for (size_t i = 0; i < pack.size() && !play.hero.dead;) {
    const size_t stacks = pack.size();
    if (!pack[i].retouched) TouchOnce(pack[i], weapon_fate, play);
    i = pack.size() == stacks ? i + 1 : 0;
  }
  if (nested) return;
  play.retouching = false;
  for (Item& item : pack) item.retouched = false;
}

bool WieldsPetrifyingCorpse(const World& world) {
  const Item* const weapon = world.hero.Worn(Slot::kWeapon);
  return weapon != nullptr && IsPetrifyingCorpse(*world.ruleset, *weapon);
}

void TouchWieldedCorpse(Play& play) {
  Hero& hero = play.hero;
  const auto is_exposed = [&] {
    return !hero.dead && WieldsPetrifyingCorpse(play.world) &&
           hero.Worn(Slot::kGloves) == nullptr && !hero.Has(Power::kStoningResistance);
  };
  if (!is_exposed()) return;
  TouchPetrifier(play);
  if (play.ruleset.hero.form.retouching != Retouching::kOnlyCorpses && is_exposed()) {
    Move(*hero.Worn(Slot::kWeapon), Fate::kCarried, Cause::kStoning, play);
  }
}

void Retouch(Play& play) {
  if (play.ruleset.hero.form.retouching == Retouching::kOnlyCorpses || play.hero.pack.empty()) {
    return;
  }
  TouchAllInUse(Fate::kDropped, play);
  TouchWieldedCorpse(play);
}

}  // namespace polyrules
