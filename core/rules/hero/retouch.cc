#include "core/rules/hero/retouch.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/wearing.h"

namespace polyrules {
namespace {

bool IsInUse(const Item& item, const Ruleset& ruleset) {
  return item.IsEquipped() ||
         (ruleset[item.type].Is(ObjectClass::kTool) && (item.lit || item.content_count > 0));
}

bool IsOffTheSkin(const Item& item, const Hero& hero) {
  const auto wears = [&](Slot slot) { return hero.Worn(slot) != nullptr; };
  return (item.slot == Slot::kWeapon && wears(Slot::kGloves)) ||
         (item.slot == Slot::kSuit && wears(Slot::kShirt)) ||
         (item.slot == Slot::kCloak && (wears(Slot::kShirt) || wears(Slot::kSuit)));
}

bool Hurts(const Item& item, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  const bool all_metals = ruleset.hero.form.retouching == Retouching::kHatedMetals;
  const SpeciesId body = !hero.form && all_metals ? hero.race->species : hero.form_species();
  const bool hated = IsHatedBy(ruleset[body], item.material) ||
                     (item.material == Material::kSilver && hero.IsLycanthropic());
  return hated && IsInUse(item, ruleset) && !(all_metals && IsOffTheSkin(item, hero));
}

void Touch(Item& item, Play& play) {
  item.retouched = true;
  if (!Hurts(item, play.world)) return;
  const ItemId id = item.id;
  const bool silver = item.material == Material::kSilver;
  LoseHitPoints(play.dice.Roll(1, silver ? 10 : 3), Cause::kRetouching, play);
  const Item* const still = play.hero.Find(id);
  if (!silver || play.hero.dead || still == nullptr || !still->IsEquipped()) return;
  Move(*still, still->slot == Slot::kWeapon ? Fate::kDropped : Fate::kCarried, Cause::kRetouching,
       play);
}

// Damage can end the form, and the retouching of that comes in between. It shares the marks, so
// it takes the weapon again and then only what has not been reached.
void TouchEverything(Play& play) {
  std::vector<Item>& pack = play.hero.pack;
  if (std::ranges::none_of(pack, [&](const Item& item) { return Hurts(item, play.world); }) &&
      !play.retouching) [[likely]] {
    return;
  }
  const bool nested = std::exchange(play.retouching, true);
  if (Item* const weapon = play.hero.Worn(Slot::kWeapon)) Touch(*weapon, play);
  for (size_t i = 0; i < pack.size() && !play.hero.dead;) {
    const size_t stacks = pack.size();
    if (!pack[i].retouched) Touch(pack[i], play);
    i = pack.size() == stacks ? i + 1 : 0;
  }
  if (nested) return;
  play.retouching = false;
  for (Item& item : pack) item.retouched = false;
}

}  // namespace

bool WieldsPetrifyingCorpse(const World& world) {
  const Item* const weapon = world.hero.Worn(Slot::kWeapon);
  return weapon != nullptr && weapon->type == world.ruleset->known_objects.corpse &&
         (*world.ruleset)[weapon->species].Is(Trait::kPetrifies);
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
  TouchEverything(play);
  TouchWieldedCorpse(play);
}

}  // namespace polyrules
