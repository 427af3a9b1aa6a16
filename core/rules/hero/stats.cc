#include "core/rules/hero/stats.h"

#include <algorithm>
#include <array>

#include "core/rules/body.h"
#include "core/rules/hero/form.h"

namespace polyrules {
namespace {

int& Field(Hero& hero, BodyKind which, Stat stat) {
  Body& body = which == BodyKind::kForm && hero.form ? *hero.form : hero.natural;
  switch (stat) {
    case Stat::kHp: return body.hp;
    case Stat::kMaxHp: return body.max_hp;
    case Stat::kFormTurns: return hero.form->turns_left;
    case Stat::kLevel: return hero.level;
    case Stat::kPeakLevel: return hero.peak_level;
    case Stat::kEnergy: return hero.energy;
    case Stat::kMaxEnergy: return hero.max_energy;
    case Stat::kNutrition: return hero.nutrition;
    case Stat::kLuck: return hero.luck;
    case Stat::kAlignmentRecord: return hero.alignment_record;
    case Stat::kHpFromLevels: return hero.hp_from_levels;
    case Stat::kEnergyFromLevels: return hero.energy_from_levels;
    case Stat::kHpBeforeDamage: return hero.hp_before_damage;
    case Stat::kSins: return hero.sins;
    case Stat::kProtection: return hero.protection;
    case Stat::kAccuracyBonus: return hero.accuracy_bonus;
    case Stat::kDamageBonus: return hero.damage_bonus;
    case Stat::kTreasuryTurns: return hero.treasury_turns;
    case Stat::kNextExerciseCheck: return hero.next_exercise_check;
    default:
      if (stat >= Stat::kStrExercise) return hero.exercise[Index(stat) - Index(Stat::kStrExercise)];
      if (stat >= Stat::kPeakStr) return body.peaks.values[Index(stat) - Index(Stat::kPeakStr)];
      return body.attributes.values[Index(stat) - Index(Stat::kStr)];
  }
}

int EffectiveStrength(const World& world, int bonus) {
  const Hero& hero = world.hero;
  const HeroRules& rules = world.ruleset->hero;
  const KnownObjects& known = world.ruleset->known_objects;
  const auto wears = [&](ObjectId type) {
    return hero.Has(Power::kAdjustedAttributes) && hero.Wears(type);
  };
  const bool gauntlets = wears(known.gauntlets_of_power);
  int strength = hero.body().attributes[Attribute::kStr];
  if (!rules.capacity.gauntlets_add_enchantment) {
    if (gauntlets) return kStrength25;
    if (hero.nutrition <= kWeakNutrition && !rules.hunger_drains_strength) --strength;
  } else if (gauntlets != wears(known.robe_of_weakness)) {
    strength = gauntlets ? kStrength18Full + hero.Worn(Slot::kGloves)->enchantment : 3;
  }
  return std::clamp(strength + bonus, 3, kStrength25);
}

}  // namespace

void Set(BodyKind body, Stat stat, int64_t value, Cause cause, Play& play) {
  int& field = Field(play.hero, body, stat);
  const int old = std::exchange(field, Bounded(value));
  if (field == old) return;
  play.Tell(StatChanged{stat, body, field - old, field, cause});
  if (stat == Stat::kLevel) RefreshPowers(play.world);
}

void Set(Stat stat, int64_t value, Cause cause, Play& play) {
  Set(play.hero.form ? BodyKind::kForm : BodyKind::kNatural, stat, value, cause, play);
}

void SetAffliction(Affliction affliction, int turns_left, Cause cause, Play& play) {
  if (std::exchange(play.hero.afflictions[Index(affliction)], turns_left) == turns_left) return;
  play.Tell(AfflictionChanged{affliction, turns_left, cause});
  if (affliction >= Affliction::kSlipperyFingers) RefreshPowers(play.world);
}

void Prolong(Affliction affliction, int turns, Cause cause, Play& play) {
  SetAffliction(affliction, Bounded(int64_t{play.hero.TurnsLeft(affliction)} + turns), cause, play);
}

void SetCircumstance(Circumstance circumstance, bool holds, Play& play) {
  constexpr std::array kFields = {&Hero::hiding, &Hero::has_eaten, &Hero::healing_is_owed,
                                  &Hero::twoweapon};
  if (std::exchange(play.hero.*kFields[Index(circumstance)], holds) != holds) {
    play.Tell(CircumstanceChanged{circumstance, holds});
  }
}

void CureSickness(Cause cause, Play& play) {
  SetAffliction(Affliction::kIllness, 0, cause, play);
  SetAffliction(Affliction::kFoodPoisoning, 0, cause, play);
}

void SetIntrinsic(Power intrinsic, bool has, Cause cause, Play& play) {
  Powers& intrinsics = play.hero.intrinsics;
  if (intrinsics.Has(intrinsic) == has) return;
  if (has) {
    intrinsics.Add(intrinsic);
  } else {
    intrinsics.Remove(intrinsic);
  }
  play.Tell(IntrinsicChanged{intrinsic, has, cause});
  RefreshPowers(play.world);
}

void Drain(Attribute attribute, int amount, Cause cause, Play& play) {
  if (play.hero.Has(Power::kSustainAbility)) return;
  const int value = play.hero.body().attributes[attribute];
  Set(ValueOf(attribute),
      std::max(value - amount, std::min(value, play.hero.race->least[attribute])), cause, play);
}

void Improve(Attribute attribute, int amount, Cause cause, Play& play) {
  const Hero& hero = play.hero;
  if (hero.Has(Power::kSustainAbility)) return;
  const Body& body = hero.body();
  const int old = body.attributes[attribute];
  const int value = std::min(old + amount, std::max(old, MostOf(play.world, attribute)));
  Set(ValueOf(attribute), value, cause, play);
  Set(PeakOf(attribute), std::max(value, body.peaks[attribute]), cause, play);
}

int MostOf(const World& world, Attribute attribute) {
  const Hero& hero = world.hero;
  const int racial = hero.race->most[attribute];
  if (attribute != Attribute::kStr || !hero.form) return racial;
  const Species& form = (*world.ruleset)[hero.form->species];
  if (world.ruleset->hero.form.strength_has_racial_limit)
    return StrengthLimit(*world.ruleset, form);
  return form.Is(Trait::kStrong) ? kStrength18Full : racial;
}

int Effective(const World& world, Attribute attribute) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  const KnownObjects& known = ruleset.known_objects;
  if (attribute == Attribute::kCon && hero.Has(Power::kConstitution25)) return 25;
  const bool mental = attribute == Attribute::kInt || attribute == Attribute::kWis;
  int bonus = 0;
  if (hero.Has(Power::kAdjustedAttributes)) {
    for (const Item& item : hero.pack) {
      if (!item.GivesPowers()) continue;
      if (mental && item.type == known.dunce_cap) return 6;
      if (ruleset[item.type].enchantment_adds_to.Has(attribute)) bonus += item.enchantment;
    }
  }
  if (attribute == Attribute::kStr) return EffectiveStrength(world, bonus);
  return std::clamp(hero.body().attributes[attribute] + bonus, 3, 25);
}

int RingBonus(const Hero& hero, ObjectId ring) {
  int bonus = 0;
  for (const Item& item : hero.pack) {
    if (item.type == ring && item.GivesPowers()) bonus += item.enchantment;
  }
  return bonus;
}

bool BodyIs(const World& world, Trait trait) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  if (hero.form) return ruleset[hero.form->species].Is(trait);
  if (trait == Trait::kWere && ruleset.hero.bite_makes_body_were && hero.lycanthropy_from_bite) {
    return true;
  }
  return ruleset.hero.natural_body_has_race_traits && ruleset[hero.race->species].Is(trait);
}

bool IsClockwork(const World& world) {
  return world.hero.Is(Nature::kClockwork) || BodyIs(world, Trait::kClockwork);
}

bool IsBlind(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  if (hero.Has(Power::kXRayVision)) return false;
  const Item* const eyewear = hero.Worn(Slot::kEyewear);
  return hero.Has(Affliction::kBlind) || BodyIs(world, Trait::kNoEyes) ||
         (eyewear != nullptr && ruleset[eyewear->type].Is(Tag::kCoversEyes));
}

bool SuffersAdversity(const World& world) {
  return world.hero.had_amulet && world.ruleset->hero.amulet_brings_adversity;
}

int PhysicalDamage(int amount, const Hero& hero) {
  return hero.Has(Power::kHalfPhysicalDamage) ? (amount + 1) / 2 : amount;
}

bool IsKin(const World& world, SpeciesId species) {
  return (*world.ruleset)[species].Is(world.hero.race->kin);
}

bool HasUsableControl(const World& world) {
  const Hero& hero = world.hero;
  const bool dazed = hero.Has(Power::kStunned) || hero.Has(Affliction::kStunned) ||
                     hero.Has(Affliction::kUnconscious);
  return hero.Has(Power::kControl) && (!dazed || world.ruleset->hero.control_is_always_usable);
}

}  // namespace polyrules
