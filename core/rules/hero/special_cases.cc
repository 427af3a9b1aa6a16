#include "core/rules/hero/special_cases.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/new_self.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"
#include "core/rules/monster/choice.h"

namespace polyrules {
namespace {

// The slot of the armour that would merge. A suit comes before a cloak.
Slot DragonArmorSlot(const World& world) {
  Slot slot = Slot::kNone;
  for (const Item& item : world.hero.pack) {
    if (item.merged) return Slot::kNone;
    if (item.GivesPowers() && DragonOf(*world.ruleset, item) != SpeciesId::kNone) {
      slot = std::min(slot, item.slot);
    }
  }
  return slot;
}

void SlipOutOfShirt(Play& play) {
  const Item* const suit = play.hero.Worn(Slot::kSuit);
  const Item* const shirt = play.hero.Worn(Slot::kShirt);
  if (suit != nullptr && shirt != nullptr && !suit->IsCursed() && !shirt->IsCursed()) {
    Move(*shirt, Fate::kDropped, Cause::kForm, play);
  }
}

SpeciesId DrawVampireForm(Play& play) {
  const KnownSpecies& known = play.ruleset.known_species;
  const Form& form = *play.hero.form;
  if (form.vampire_species != SpeciesId::kNone && play.dice.Happens(OneIn(2))) {
    return form.vampire_species;
  }
  const bool may_be_wolf = play.ruleset.hero.vampire_case == VampireCase::kShapes
                               ? form.species != known.vampire
                               : form.species == known.vampire_lord;
  return may_be_wolf && play.dice.Happens(OneIn(10)) ? known.wolf : DrawFogOrBat(play);
}

}  // namespace

SpeciesId DragonOfArmor(const World& world) {
  const Slot slot = DragonArmorSlot(world);
  return slot == Slot::kNone ? SpeciesId::kNone : DragonOf(*world.ruleset, *world.hero.Worn(slot));
}

bool IsVampireCaseOpen(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  const VampireCase rule = ruleset.hero.vampire_case;
  if (rule == VampireCase::kBatThenNewSelf) return BodyIs(world, Trait::kVampire);
  if (!hero.form) return false;
  return ruleset[hero.form->species].symbol == kVampireClass ||
         hero.form->vampire_species != SpeciesId::kNone ||
         (rule == VampireCase::kBatAndBack &&
          hero.form->species == ruleset.known_species.vampire_bat);
}

SpecialCase FirstOpenCase(const World& world) {
  if (DragonArmorSlot(world) != Slot::kNone) return SpecialCase::kDragon;
  if (world.hero.IsLycanthropic()) return SpecialCase::kLycanthropy;
  return IsVampireCaseOpen(world) ? SpecialCase::kVampire : SpecialCase::kNone;
}

void MergeWithDragonArmor(Cause cause, Play& play) {
  const SpeciesId dragon = DragonOfArmor(play.world);
  if (play.world.genocided.Has(dragon)) return play.Refuse(Reason::kGenocided);
  if (play.hero.Is(Nature::kDoppelganger)) SlipOutOfShirt(play);
  Item& armor = *play.hero.Worn(DragonArmorSlot(play.world));
  const ObjectId scales = play.ruleset[dragon].scales;
  if (play.ruleset.hero.form.merged_mail_turns_to_scales && armor.scales == ObjectId::kNone &&
      armor.type != scales) {
    armor.type = scales;
    armor.artifact = ArtifactId::kNone;
    play.Tell(ItemAltered{armor, cause});
  }
  armor.merged = true;
  play.Tell(ItemMoved{RefTo(armor), Fate::kMerged, cause});
  TakeForm(dragon, {cause}, play);
}

void FollowLycanthropy(SpeciesId named, Play& play) {
  const Hero& hero = play.hero;
  const bool new_self = play.ruleset.hero.only_were_bodies_become_new_self
                            ? BodyIs(play.world, Trait::kWere)
                            : hero.form && play.ruleset[named].beast != hero.beast;
  if (new_self) return BecomeNewSelf(/*sex_may_change=*/false, play);
  TakeForm(hero.beast, {Cause::kLycanthropy}, play);
}

void ShiftAsVampire(SpeciesId named, bool must_confirm, Play& play) {
  const KnownSpecies& known = play.ruleset.known_species;
  const VampireCase rule = play.ruleset.hero.vampire_case;
  if (must_confirm && play.Declines()) return play.Refuse(Reason::kDeclined);
  const bool is_bat = play.hero.form_species() == known.vampire_bat;
  if (rule == VampireCase::kBatThenNewSelf && is_bat) {
    return BecomeNewSelf(/*sex_may_change=*/false, play);
  }
  SpeciesId shape = is_bat ? known.vampire : known.vampire_bat;
  if (rule == VampireCase::kShapes || rule == VampireCase::kShapesAndBack) {
    shape = named == SpeciesId::kNone || play.ruleset[named].Is(Trait::kUnique)
                ? DrawVampireForm(play)
                : named;
  }
  TakeForm(shape, {Cause::kShapeshifting}, play);
}

}  // namespace polyrules
