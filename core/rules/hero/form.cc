#include "core/rules/hero/form.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/conduct.h"
#include "core/rules/hero/alignment.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/equipment.h"
#include "core/rules/hero/exercise.h"
#include "core/rules/hero/item_effects.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/two_weapons.h"
#include "core/rules/monster/steed.h"

namespace polyrules {
namespace {

void SetStrength(Form& form, const Ruleset& ruleset) {
  const Species& species = ruleset[form.species];
  const bool limited = ruleset.hero.form.strength_has_racial_limit;
  if (!limited && !species.Is(Trait::kStrong)) return;
  const int limit = limited ? StrengthLimit(ruleset, species) : kStrength18Full;
  int& strength = form.attributes[Attribute::kStr];
  strength = species.Is(Trait::kStrong) ? limit : std::min(strength, limit);
  form.peaks[Attribute::kStr] = limit;
}

int LevelOfForm(SpeciesId species, const World& world) {
  const bool own_level =
      species == world.hero.beast && world.ruleset->hero.form.beast_has_hero_level;
  return own_level ? world.hero.level : (*world.ruleset)[species].level;
}

int RollFormHitPoints(SpeciesId id, Play& play) {
  const Species& species = play.ruleset[id];
  const bool by_size = play.ruleset.bodies.hit_dice_go_by_size;
  if (by_size && species.level > kHighestLevel) return FixedHitPoints(species);
  const int level = LevelOfForm(id, play.world);
  const int roll = play.dice.Total(2, [&](int part) {
    return part == 0 ? RollHitPoints(species, level, play)
                     : play.dice.Roll(play.ruleset.hero.form.bonus_hit_dice, play.hero.level);
  });
  const bool all_ones = by_size && roll == std::max(level, 1);
  return all_ones ? roll + 1 : roll;
}

void Embody(Form form, Cause cause, Play& play) {
  const bool wants_hp =
      play.dice.Wants(Detail::kFormHitPoints) || (play.dice.Wants(Detail::kHitPointsOfHatingForm) &&
                                                  HatesAnyMetal(play.ruleset[form.species]));
  form.hp = form.max_hp = wants_hp ? RollFormHitPoints(form.species, play) : 1;
  form.turns_left =
      play.dice.Wants(Detail::kFormTurns) ? RollDuration(form.species, play) : kUnrolledDuration;
  play.hero.form = form;
  RefreshPowers(play.world);
  play.Tell(FormTaken{form, cause});
}

bool RefuseIfBarred(SpeciesId species, FormOptions options, Play& play) {
  if (play.world.genocided.Has(species) && !options.even_if_genocided) {
    play.Refuse(Reason::kGenocided);
    return true;
  }
  if (!play.hero.Is(Nature::kUndeadSlayer) || !play.ruleset[species].Is(Trait::kUndead)) {
    return false;
  }
  play.Refuse(Reason::kUndeadSlayer);
  if (play.hero.Has(Power::kControl)) {
    AdjustAlignment(-5, Cause::kUndeadForm, play);
    Abuse(Attribute::kWis, play);
  }
  return true;
}

Gender RollGender(SpeciesId id, FormOptions options, Play& play) {
  const Species& species = play.ruleset[id];
  const Gender natural = play.hero.natural.gender;
  const bool may_flip =
      (options.gender_may_flip || play.ruleset.hero.form.gender_may_always_flip) &&
      HasEitherGender(species) && id != play.hero.beast;
  const bool flips = may_flip && play.dice.Wants(Detail::kGender) && play.dice.Happens(OneIn(10));
  return FixedGender(species, flips ? Opposite(natural) : natural);
}

// The vampire that the hero will remember in a shape, if any.
SpeciesId VampireBehind(SpeciesId shape, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const KnownSpecies& known = ruleset.known_species;
  const Hero& hero = world.hero;
  if (ruleset.hero.vampire_case != VampireCase::kShapesAndBack || !hero.form ||
      hero.Has(Power::kProtectionFromShapeChangers)) {
    return SpeciesId::kNone;
  }
  const SpeciesId vampire = ruleset[hero.form->species].symbol == kVampireClass
                                ? hero.form->species
                                : hero.form->vampire_species;
  const bool is_shape = shape == known.vampire_bat || shape == known.fog_cloud ||
                        (shape == known.wolf && vampire == known.vampire_lord);
  return is_shape ? vampire : SpeciesId::kNone;
}

void ApplyCures(SpeciesId species, Play& play) {
  if (play.hero.Has(Power::kStoningResistance)) {
    SetAffliction(Affliction::kStoning, 0, Cause::kForm, play);
  }
  if (play.hero.Has(Power::kSicknessResistance)) CureSickness(Cause::kForm, play);
  if (play.ruleset[species].Is(Trait::kFlaming) ||
      species == play.ruleset.known_species.green_slime) {
    SetAffliction(Affliction::kSliming, 0, Cause::kForm, play);
  }
}

void SlipBonds(const Species& form, Play& play) {
  if (!form.Is(Trait::kAmorphous) && !form.Is(Trait::kWhirly) && !form.Is(Trait::kUnsolid)) return;
  const BondsSlipped slipped{Unchain(play.world),
                             std::exchange(play.hero.restraint, Restraint::kNone)};
  if (slipped.ball_and_chain || slipped.restraint != Restraint::kNone) play.Tell(slipped);
}

bool HidesUnderPile(World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  const bool starts = ruleset.hero.form.starts_hiding;
  if (!(starts || hero.hiding) || !BodyIs(world, Trait::kHidesUnder) ||
      hero.restraint != Restraint::kNone)
    return false;
  const std::vector<Item>& items = world.underfoot().items;
  const auto is_no_cover = [&](const Item& item) {
    constexpr int kFewestCoins = 10;
    if (ruleset[item.type].Is(ObjectClass::kCoin)) return !starts && item.quantity < kFewestCoins;
    return IsPetrifyingCorpse(ruleset, item) && !hero.Has(Power::kStoningResistance);
  };
  return (starts && items.size() > 1) || !std::ranges::all_of(items, is_no_cover);
}

bool IsExhausted(Cause cause, Play& play) {
  if (cause == Cause::kHitPointLoss) return true;
  return !play.hero.Is(Nature::kDoppelganger) &&
         play.dice.Happens(Chance(19 - Effective(play.world, Attribute::kCon), 20));
}

}  // namespace

int RollDuration(SpeciesId species, Play& play) {
  const Hero& hero = play.hero;
  const int level = LevelOfForm(species, play.world);
  int turns = play.dice.Between(500, 999);
  if (hero.level < level) turns = turns * hero.level / level;
  const int times_eaten = hero.Is(Nature::kDoppelganger) ? hero.TimesEaten(species) : 0;
  return times_eaten > 0 ? 2 * turns + times_eaten : turns;
}

// The form keeps its own duration only if that is below a first draw, and else gets a second.
int Shortened(int turns, Dice& dice) {
  constexpr Range kBrief{10, 24};
  const bool kept = dice.Happens(Chance(kBrief.high - turns, kBrief.high - kBrief.low + 1));
  return kept ? turns : dice.Between(kBrief.low, kBrief.high);
}

int StrengthLimit(const Ruleset& ruleset, const Species& form) {
  for (const Race& race : ruleset.races) {
    if (race.kin != Trait::kHuman && form.Is(race.kin) && !form.Is(Trait::kStrongestOrc)) {
      return race.most[Attribute::kStr];
    }
  }
  if (!form.Is(Trait::kStrong)) return 18;
  return form.Is(Trait::kGiant) && !form.Is(Trait::kUndead) ? kStrength18Full + 1 : kStrength18Full;
}

Form BlankForm(const World& world, SpeciesId species) {
  Form form{world.hero.natural, species};
  form.gender = FixedGender((*world.ruleset)[species], form.gender);
  SetStrength(form, *world.ruleset);
  return form;
}

void FitNewBody(Play& play) {
  EndTwoWeaponsIfUnable(play);
  LetGoIfUnable(play);
  SetCircumstance(Circumstance::kHiding, HidesUnderPile(play.world), play);
  if (play.ruleset.hero.form.decides_strangling) Strangle(play);
}

bool TakeForm(SpeciesId species, FormOptions options, Play& play) {
  if (RefuseIfBarred(species, options, play)) return false;
  if (play.world.polyinit == SpeciesId::kNone) Break(Conduct::kPolyselfless, play);
  const bool strains = play.ruleset.hero.form.taking_abuses_constitution;
  if (strains) {
    Abuse(Attribute::kCon, play);
    Exercise(Attribute::kWis, play);
  }

  const Gender gender = RollGender(species, options, play);
  if (play.hero.Has(Affliction::kStoning) && TurnsToStoneGolem(play.world, species)) {
    species = play.ruleset.known_species.stone_golem;
  }
  Form form = BlankForm(play.world, species);
  form.gender = gender;
  form.vampire_species = VampireBehind(species, play.world);
  Embody(form, options.cause, play);

  if (!strains) Exercise(Attribute::kWis, play);
  ApplyCures(species, play);
  Unmerge(play);
  ShedEquipment(play);
  if (play.hero.dead) return true;
  FitNewBody(play);
  SlipBonds(play.ruleset[play.hero.form_species()], play);
  Retouch(play);
  return true;
}

void StartInForm(SpeciesId species, Play& play) {
  Form form{play.hero.natural, species};
  form.gender = FixedGender(play.ruleset[species], form.gender);
  Embody(form, Cause::kRequest, play);
}

bool IsSelfGenocided(const World& world) {
  const Hero& hero = world.hero;
  return world.genocided.Has(hero.role->species) ||
         world.genocided.Has(hero.role->female_species) || world.genocided.Has(hero.race->species);
}

void EndForm(Cause cause, Play& play) {
  play.Tell(FormEnded{play.hero.form->species, cause});
  play.hero.form.reset();
  RefreshPowers(play.world);
  Unmerge(play);
  if (IsSelfGenocided(play.world)) Die(Cause::kGenocide, play);
}

void ChangeBack(Cause cause, Play& play) {
  Hero& hero = play.hero;
  EndForm(cause, play);
  if (!hero.dead && hero.natural.hp < 1) Die(Cause::kHitPointLoss, play);
  if (!hero.dead && hero.Is(Nature::kClockwork) && hero.nutrition <= 0) {
    Die(Cause::kStarvation, play);
  }
  if (hero.dead) return;
  FitNewBody(play);
  if (play.ruleset.hero.form.retouching == Retouching::kOnlyCorpses) {
    TouchWieldedCorpse(play);
  } else {
    Retouch(play);
  }
  if (!hero.dead) Exhaust(cause, play);
}

void Exhaust(Cause cause, Play& play) {
  if (play.ruleset.hero.death.changing_back_hurts && IsExhausted(cause, play)) {
    Set(BodyKind::kNatural, Stat::kHp, play.hero.natural.hp / 2 + 1, Cause::kExhaustion, play);
  }
}

void ForceBack(Cause cause, Play& play) {
  if (play.hero.Has(Power::kUnchanging) && play.ruleset.hero.death.unchanging_always_kills) {
    Die(cause, play);
  } else {
    ChangeBack(cause, play);
  }
}

}  // namespace polyrules
