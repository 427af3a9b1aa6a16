#include "core/rules/hero/abilities.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "core/rules/hero/equipment.h"
#include "core/rules/hero/stats.h"
#include "core/rules/item/piling.h"
#include "core/rules/item/species.h"

namespace polyrules {
namespace {

// An affliction, or else one lost point of an attribute.
struct Trouble {
  std::optional<Affliction> affliction;
  Attribute attribute{};
};

constexpr int kMostPointsTroubling = 3;
using Troubles = absl::InlinedVector<Trouble, 3 + kMostPointsTroubling * kAttributeNames.size()>;

Troubles TroublesOf(const World& world) {
  const Hero& hero = world.hero;
  const HeroRules& rules = world.ruleset->hero;
  Troubles troubles;
  if (hero.IsSick()) troubles.push_back({Affliction::kIllness});
  for (const Affliction affliction : {Affliction::kBlind, Affliction::kStunned}) {
    if (hero.Has(affliction)) troubles.push_back({affliction});
  }
  if (rules.horn == Horn::kCuresAfflictionsOnly || hero.Has(Power::kSustainAbility)) {
    return troubles;
  }
  for (size_t i = 0; i < kAttributeNames.size(); ++i) {
    const auto attribute = static_cast<Attribute>(i);
    const bool starved = attribute == Attribute::kStr && rules.hunger_drains_strength &&
                         hero.nutrition <= kWeakNutrition;
    const int lost =
        hero.body().peaks[attribute] - hero.body().attributes[attribute] - (starved ? 1 : 0);
    troubles.insert(troubles.end(), std::clamp(lost, 0, kMostPointsTroubling),
                    {std::nullopt, attribute});
  }
  return troubles;
}

void Cure(const Trouble& trouble, Play& play) {
  constexpr Cause kCause = Cause::kUnicornHorn;
  if (!trouble.affliction) {
    return Set(ValueOf(trouble.attribute), play.hero.body().attributes[trouble.attribute] + 1,
               kCause, play);
  }
  if (*trouble.affliction == Affliction::kIllness) {
    CureSickness(kCause, play);
  } else {
    SetAffliction(*trouble.affliction, 0, kCause, play);
  }
}

int CuresOfAnUncursedHorn(Play& play) {
  if (play.ruleset.hero.horn == Horn::kTriesOne) return play.dice.Happens(Chance(3, 10)) ? 1 : 0;
  return play.dice.Between(0, play.dice.Roll(2, 2) - 1);
}

}  // namespace

void Perform(const LayEgg& action, Play& play) {
  constexpr int kCost = 80;
  const Hero& hero = play.hero;
  const Species& form = play.ruleset[hero.form_species()];
  const bool needs_water =
      form.symbol == kSeaMonsterClass && play.ruleset.hero.form.sea_monsters_lay_only_in_water;
  if (!form.Is(Trait::kLaysEggs) || form.Is(Trait::kLaysNoEggs) ||
      hero.body().gender != Gender::kFemale || (needs_water && !action.under_water)) {
    return play.Refuse(Reason::kWrongForm);
  }
  if (hero.nutrition < kCost) return play.Refuse(Reason::kTooHungry);
  Item egg = play.world.NewItem(play.ruleset.known_objects.egg);
  egg.species = form.commoner == SpeciesId::kNone || play.dice.Happens(kNobleEggOdds)
                    ? hero.form_species()
                    : form.commoner;
  egg.laid_by_hero = true;
  play.Tell(ItemCreated{egg, Cause::kEggLaying});
  LayOnTop(egg, play.world.underfoot());
  SetNutrition(hero.nutrition - kCost, Cause::kEggLaying, play);
}

void Perform(const ShedBall& /*action*/, Play& play) {
  if (play.ruleset[play.hero.form_species()].symbol != kNymphClass) {
    return play.Refuse(Reason::kWrongForm);
  }
  if (Unchain(play.world)) {
    play.Tell(BondsSlipped{true, Restraint::kNone});
  } else {
    play.Refuse(Reason::kNotChained);
  }
}

void Perform(const UseHorn& /*action*/, Play& play) {
  if (!play.ruleset[play.hero.form_species()].Is(Trait::kUnicorn)) {
    return play.Refuse(Reason::kWrongForm);
  }
  Troubles troubles = TroublesOf(play.world);
  int cures = std::min(CuresOfAnUncursedHorn(play), static_cast<int>(troubles.size()));
  if (cures == 0) return play.Refuse(Reason::kNoEffect);
  for (; cures > 0; --cures) {
    auto* const trouble =
        troubles.begin() + play.dice.Between(0, static_cast<int>(troubles.size()) - 1);
    Cure(*trouble, play);
    troubles.erase(trouble);
  }
}

}  // namespace polyrules
