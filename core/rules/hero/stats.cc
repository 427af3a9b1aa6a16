#include "core/rules/hero/stats.h"

#include <algorithm>

#include "core/rules/body.h"

namespace polyrules {
namespace {

int& Field(Hero& hero, BodyKind which, Stat stat) {
  Body& body = which == BodyKind::kForm && hero.form ? *hero.form : hero.natural;
  switch (stat) {
    case Stat::kHp: return body.hp;
    case Stat::kMaxHp: return body.max_hp;
    case Stat::kFormTurns: return hero.form->turns_left;
    case Stat::kLevel: return hero.level;
    case Stat::kEnergy: return hero.energy;
    case Stat::kMaxEnergy: return hero.max_energy;
    case Stat::kNutrition: return hero.nutrition;
    case Stat::kLuck: return hero.luck;
    case Stat::kAlignmentRecord: return hero.alignment_record;
    case Stat::kHpFromLevels: return hero.hp_from_levels;
    case Stat::kEnergyFromLevels: return hero.energy_from_levels;
    case Stat::kHpBeforeDamage: return hero.hp_before_damage;
    default:
      if (stat >= Stat::kPeakStr) return body.peaks.values[Index(stat) - Index(Stat::kPeakStr)];
      return body.attributes.values[Index(stat) - Index(Stat::kStr)];
  }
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
  if (std::exchange(play.hero.afflictions[Index(affliction)], turns_left) != turns_left) {
    play.Tell(AfflictionChanged{affliction, turns_left, cause});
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

void AdjustAlignment(int amount, Cause cause, Play& play) {
  const int64_t record = int64_t{play.hero.alignment_record} + amount;
  Set(Stat::kAlignmentRecord, amount > 0 ? std::min(record, 10 + play.world.turn / 200) : record,
      cause, play);
}

void Exercise(Attribute attribute, bool abused, Play& play) {
  const bool counts =
      attribute == Attribute::kWis || !play.hero.form || play.world.polyinit != SpeciesId::kNone;
  if (counts) play.Tell(Exercised{attribute, abused});
}

void Drain(Attribute attribute, int amount, Cause cause, Play& play) {
  if (play.hero.Has(Power::kSustainAbility)) return;
  const int value = play.hero.body().attributes[attribute];
  Set(ValueOf(attribute),
      std::max(value - amount, std::min(value, play.hero.race->least[attribute])), cause, play);
}

void FeelHunger(int before, int after, Play& play) {
  const bool weak = after <= kWeakNutrition;
  if (!play.ruleset.hero.hunger_drains_strength || weak == (before <= kWeakNutrition)) return;
  if (weak) return Drain(Attribute::kStr, 1, Cause::kHunger, play);
  const Body& body = play.hero.body();
  const int strength = body.attributes[Attribute::kStr] + 1;
  if (play.hero.Has(Power::kSustainAbility) || strength > play.hero.race->most[Attribute::kStr]) {
    return;
  }
  Set(Stat::kStr, strength, Cause::kHunger, play);
  Set(Stat::kPeakStr, std::max(strength, body.peaks[Attribute::kStr]), Cause::kHunger, play);
}

void SetNutrition(int64_t nutrition, Cause cause, Play& play) {
  const int before = play.hero.nutrition;
  Set(Stat::kNutrition, nutrition, cause, play);
  if (!play.hero.Is(Nature::kIncantifier)) FeelHunger(before, play.hero.nutrition, play);
}

int ItemBonus(const World& world, Attribute attribute) {
  int bonus = 0;
  for (const Item& item : world.hero.pack) {
    if (item.GivesPowers() && (*world.ruleset)[item.type].enchantment_adds_to.Has(attribute)) {
      bonus += item.enchantment;
    }
  }
  return bonus;
}

int Effective(const World& world, Attribute attribute) {
  const Hero& hero = world.hero;
  const KnownObjects& known = world.ruleset->known_objects;
  const int value = hero.body().attributes[attribute] + ItemBonus(world, attribute);
  if (attribute == Attribute::kStr) {
    if (hero.Wears(known.gauntlets_of_power)) return kStrength25;
    const bool weak =
        hero.nutrition <= kWeakNutrition && !world.ruleset->hero.hunger_drains_strength;
    return std::clamp(weak ? value - 1 : value, 3, kStrength25);
  }
  if ((attribute == Attribute::kInt || attribute == Attribute::kWis) &&
      hero.Wears(known.dunce_cap)) {
    return 6;
  }
  return std::clamp(value, 3, 25);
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
