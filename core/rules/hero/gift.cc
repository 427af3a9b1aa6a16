#include "core/rules/hero/gift.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

// The candidates are powers, and these two.
constexpr int kStrengthGift = -1;
constexpr int kEnergyGift = -2;

void GainGiantStrength(Play& play) {
  const int strength = play.hero.body().attributes[Attribute::kStr];
  const int gain = play.dice.AsOneRoll([&] {
    if (strength < 18) return play.dice.Happens(Chance(3, 4)) ? 1 : play.dice.Roll(1, 6);
    return strength < 103 ? play.dice.Roll(1, 10) : 1;
  });
  Improve(Attribute::kStr, gain, Cause::kEating, play);
}

bool IsPassing(Power power) {
  return power == Power::kAcidResistance || power == Power::kStoningResistance;
}

bool Takes(Power power, SpeciesId id, Play& play) {
  const Species& eaten = play.ruleset[id];
  const KnownSpecies& known = play.ruleset.known_species;
  const MealRules& rules = play.ruleset.hero.meals;
  const auto by_level = [&](int out_of) { return play.dice.Happens(Chance(eaten.level, out_of)); };
  switch (power) {
    case Power::kTeleportitis: return by_level(10);
    case Power::kTeleportControl: return by_level(12);
    case Power::kTelepathy:
      return rules.telepathy_out_of == 1 || eaten.Is(Trait::kSureTelepathy) ||
             by_level(rules.telepathy_out_of);
    case Power::kPoisonResistance:
      return ((id == known.killer_bee || id == known.scorpion) && play.dice.Happens(OneIn(4))) ||
             by_level(15);
    default:
      if (by_level(play.hero.race->kin == Trait::kIllithid ? 60 : 15)) return true;
      // A resistance that is brief has a second, better chance.
      return IsPassing(power) && rules.passing_resistance_turns.high == 0 &&
             by_level(power == Power::kAcidResistance ? 3 : 6);
  }
}

void Bestow(Power power, Play& play) {
  if (!IsPassing(power)) return SetIntrinsic(power, true, Cause::kEating, play);
  const Range turns = play.ruleset.hero.meals.passing_resistance_turns;
  Prolong(
      power == Power::kAcidResistance ? Affliction::kResistingAcid : Affliction::kResistingStoning,
      turns.high > 0 ? play.dice.Between(turns.low, turns.high) : play.dice.Roll(3, 6),
      Cause::kEating, play);
}

}  // namespace

void Convey(SpeciesId eaten, Play& play) {
  const Species& species = play.ruleset[eaten];
  const MealRules& rules = play.ruleset.hero.meals;
  absl::InlinedVector<int, kIntrinsicCount> candidates;
  for (size_t i = 0; i < kIntrinsicCount; ++i) {
    const auto power = static_cast<Power>(i);
    if (species.conveys.Has(power) && (!IsPassing(power) || rules.resistances_can_pass))
      candidates.push_back(static_cast<int>(i));
  }
  if (rules.magic_conveys_energy && IsSpellcaster(species)) candidates.push_back(kEnergyGift);
  if (species.Is(Trait::kGiant) && rules.giant_strength_one_in == 0) {
    if (candidates.empty() && play.dice.Happens(OneIn(2))) return;
    candidates.push_back(kStrengthGift);
  } else if (species.Is(Trait::kGiant) && play.dice.Happens(OneIn(rules.giant_strength_one_in))) {
    GainGiantStrength(play);
  }
  if (candidates.empty()) return;
  const int drawn = candidates[play.dice.Between(0, static_cast<int>(candidates.size()) - 1)];
  if (drawn == kStrengthGift) return GainGiantStrength(play);
  if (drawn != kEnergyGift && Takes(static_cast<Power>(drawn), eaten, play))
    Bestow(static_cast<Power>(drawn), play);
}

bool IsSpellcaster(const Species& species) {
  return std::ranges::count(species.attacks, "cast", &NaturalAttack::kind) > 0;
}

}  // namespace polyrules
