#include "core/analysis/odds/details.h"

#include <algorithm>
#include <variant>

#include "core/rules/hero/retouch.h"
// Which details each action reads. Listing too few gives wrong odds in silence, so a test turns on
// each other detail in turn and requires the same odds. Listing too many only costs time.

namespace polyrules {
namespace {

constexpr Details kHeroHitPoints = {Detail::kFormHitPoints, Detail::kNewHitPoints};
// Rings add to attributes, and damage can come at any step.
constexpr Details kHeroBody = kHeroHitPoints.With(Detail::kRingEnchantment);

template <typename... Kinds>
bool IsAny(const Action& action) {
  return (std::holds_alternative<Kinds>(action) || ...);
}

// What an action reads of the world that earlier ones left.
Details ReadFromBefore(const Action& action) {
  using enum Detail;
  if (IsAny<Wait>(action)) return Details::All();
  if (IsAny<ZapPiles>(action)) return {kTimesRead, kMonsterHitPoints, kDroppedGlass};
  if (IsAny<Dip>(action)) return {kTimesRead};
  if (IsAny<PolymorphMonster, HurtMonster>(action)) return {kMonsterHitPoints};
  if (IsAny<StoneMonster, StoneToFlesh, Wear, Remove, ShedBall>(action)) return {};
  if (IsAny<Youpoly>(action)) return kHeroBody.With({kNewEnergy, kNewNutrition});
  if (IsAny<LayEgg>(action)) return {kGender};
  if (IsAny<UseHorn>(action)) return {kNewStrength, kNewDexterity, kNewCharisma, kNewEnergy};
  if (IsAny<Eat>(action)) return kHeroBody.With(kItemSpecies);
  return kHeroBody;
}

bool MayBeHated(const Scenario& scenario) {
  const Retouching rule = scenario.start.ruleset->hero.form.retouching;
  if (rule == Retouching::kOnlyCorpses) return false;
  const auto may_hurt = [&](const Item& item) {
    return item.material == Material::kSilver ||
           (rule == Retouching::kHatedMetals && IsMetallic(item.material));
  };
  const bool pack_may_change =
      !scenario.unknowns.types.empty() || std::ranges::any_of(scenario.actions, IsAny<Dip>);
  return pack_may_change || std::ranges::any_of(scenario.start.hero.pack, may_hurt);
}

// What an action reads of its own rolls: damage that follows a new body within it.
Details ReadWithin(const Action& action, const Scenario& scenario, bool may_be_hated) {
  if (IsAny<Wait>(action)) return Details::All();
  const auto* const other = std::get_if<PolymorphMonster>(&action);
  if (other != nullptr && other->source == Source::kGeneticEngineer &&
      scenario.start.ruleset->bodies.engineer == Engineer::kIrresistible) {
    return {Detail::kMonsterHitPoints};
  }
  const auto* const self = std::get_if<PolymorphSelf>(&action);
  const bool claw_follows = self != nullptr && self->source == Source::kGeneticEngineer &&
                            scenario.start.ruleset->bodies.engineer == Engineer::kIrresistible;
  return may_be_hated || claw_follows ? kHeroHitPoints : Details();
}

// Details that rolling others rightly depends on.
Details WithPrerequisites(Details details, const Hero& hero) {
  // Hunger costs and restores strength, and an incantifier's hunger is its energy.
  if (details.Has(Detail::kNewStrength) && hero.Is(Nature::kIncantifier)) {
    details = details.With(Detail::kNewEnergy);
  }
  return details;
}

}  // namespace

std::vector<Details> DetailsByAction(const Scenario& scenario, Details of_tally) {
  const bool may_be_hated = MayBeHated(scenario);
  std::vector<Details> by_action(scenario.actions.size() + 1);
  Details read_later = of_tally;
  for (size_t i = scenario.actions.size(); i > 0; --i) {
    const Action& action = scenario.actions[i - 1];
    by_action[i] = WithPrerequisites(read_later.With(ReadWithin(action, scenario, may_be_hated)),
                                     scenario.start.hero);
    read_later = read_later.With(ReadFromBefore(action));
  }
  by_action[0] = read_later;
  return by_action;
}

}  // namespace polyrules
