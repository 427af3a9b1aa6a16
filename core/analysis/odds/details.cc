#include "core/analysis/odds/details.h"

#include <algorithm>
#include <variant>

#include "core/rules/body.h"
#include "core/rules/hero/artifact.h"
#include "core/rules/hero/retouch.h"
// Which details each action reads. Listing too few gives wrong odds in silence, so a test turns on
// each other detail in turn and requires the same odds. Listing too many only costs time.

namespace polyrules {
namespace {

constexpr Details kHeroHitPoints = {Detail::kFormHitPoints, Detail::kNewHitPoints};
// Rings add to attributes, and damage can come at any step.
constexpr Details kHeroBody = kHeroHitPoints.With(Detail::kRingEnchantment);

// Eating and praying ask how the pack weighs, and how the hero fares.
constexpr Details kHeroCondition = kHeroBody.With(
    {Detail::kNewStrength, Detail::kItemSpecies, Detail::kNewNutrition, Detail::kNewEnergy});

// Nothing but a check reads the counters of exercise.
Details DetailsOfWait(const Wait& wait) {
  return wait.exercise ? Details::All() : Details::All().Without(Detail::kExercise);
}

bool IsEngineerOnMonster(const Action& action) {
  const auto* const other = std::get_if<PolymorphMonster>(&action);
  return other != nullptr && other->source == Source::kGeneticEngineer;
}

bool IsEngineer(const Action& action) {
  const auto* const self = std::get_if<PolymorphSelf>(&action);
  return self != nullptr && self->source == Source::kGeneticEngineer;
}

// Whether a monster that the hero strikes could blow up.
bool MayMeetExplosive(const Scenario& scenario) {
  const World& start = scenario.start;
  const auto is_explosive = [&](const Monster& monster) {
    return monster.IsShifter() || monster.turns_left > 0 ||
           std::ranges::count((*start.ruleset)[monster.species].attacks, "death-blast",
                              &NaturalAttack::kind) > 0;
  };
  return std::ranges::any_of(start.monsters, is_explosive) ||
         std::ranges::any_of(scenario.actions,
                             IsAny<ZapPiles, PolymorphMonster, BreakWand, StoneToFlesh>);
}

// What an action reads of the world that earlier ones left. `touch_hurts` is from MayTouchHurt.
Details ReadFromBefore(const Action& action, const Scenario& scenario, bool touch_hurts) {
  using enum Detail;
  if (const auto* const wait = std::get_if<Wait>(&action)) return DetailsOfWait(*wait);
  const Details if_touch_hurts = touch_hurts ? kHeroBody : Details();
  constexpr Details kLoad = {kNewStrength, kRingEnchantment, kItemSpecies};
  if (IsAny<Strike>(action)) {
    return kLoad.With({kNewDexterity, kMonsterHitPoints})
        .With(MayMeetExplosive(scenario) ? kHeroBody : if_touch_hurts);
  }
  if (IsAny<BreakWand>(action))
    return kLoad.With(kHeroBody).With({kTimesRead, kMonsterHitPoints, kDroppedGlass});
  if (IsAny<Drop>(action)) return kLoad.With(if_touch_hurts);
  if (IsAny<ZapPiles>(action)) return {kTimesRead, kMonsterHitPoints, kDroppedGlass};
  if (IsAny<Dip>(action)) return if_touch_hurts.With({kTimesRead, kItemSpecies});
  if (IsAny<Wear, Remove>(action)) return if_touch_hurts;
  // A monster that is killed may explode.
  if (IsAny<HurtMonster>(action) || IsEngineerOnMonster(action))
    return kHeroBody.With(kMonsterHitPoints);
  if (IsAny<PolymorphMonster>(action)) return {kMonsterHitPoints};
  if (IsAny<StoneMonster, StoneToFlesh, ShedBall>(action)) return {};
  if (IsAny<Youpoly>(action)) return kHeroCondition;
  if (IsAny<LayEgg>(action)) return kHeroCondition.With(kGender);
  if (IsAny<UseHorn>(action)) return {kNewStrength, kNewDexterity, kNewCharisma, kNewEnergy};
  if (IsAny<Eat>(action)) return kHeroCondition;
  if (IsAny<Pray>(action)) return kHeroCondition.With({kNewDexterity, kNewCharisma});
  return IsEngineer(action) ? kHeroBody.With(kNewDexterity) : kHeroBody;
}

bool MayChangeSides(const Scenario& scenario) {
  const World& start = scenario.start;
  const auto is_on_head = [&](const UnknownType& unknown) {
    return std::ranges::any_of(unknown.stacks, [&](const UnknownType::Stack& stack) {
      return At(stack.place, start).slot == Slot::kHelmet;
    });
  };
  return scenario.actions.size() > 1 || !IsAny<PolymorphSelf>(scenario.actions.front()) ||
         start.hero.Wears(start.ruleset->known_objects.helm_of_opposite_alignment) ||
         std::ranges::any_of(scenario.unknowns.types, is_on_head);
}

// Whether something of the hero's may blast or sear as it is touched.
bool MayTouchHurt(const Scenario& scenario) {
  const World& start = scenario.start;
  const Ruleset& ruleset = *start.ruleset;
  const Retouching rule = ruleset.hero.form.retouching;
  const bool however_aligned = MayChangeSides(scenario);
  const auto may_hurt = [&](const Item& item) {
    const bool touched = item.slot != Slot::kNone || item.lit || item.content_count > 0 ||
                         ruleset[item.artifact].active_in_pack ||
                         std::ranges::any_of(scenario.actions, IsAny<Wear, Eat, BreakWand>);
    return touched &&
           ((item.IsArtifact() && MayObject(ruleset[item.artifact], start, however_aligned)) ||
            (rule != Retouching::kOnlyCorpses && item.material == Material::kSilver) ||
            (rule == Retouching::kHatedMetals && IsMetallic(item.material)));
  };
  if (rule == Retouching::kOnlyCorpses) {
    return std::ranges::any_of(scenario.actions, IsAny<Wear>) &&
           std::ranges::any_of(start.hero.pack, may_hurt);
  }
  const auto may_be_hurtful = [&](const UnknownType& unknown) {
    return std::ranges::any_of(unknown.stacks, [&](const UnknownType::Stack& stack) {
      return stack.place.list == Place::List::kPack &&
             std::ranges::any_of(stack.candidates, may_hurt);
    });
  };
  return std::ranges::any_of(scenario.actions, IsAny<Dip>) ||
         std::ranges::any_of(scenario.unknowns.types, may_be_hurtful) ||
         std::ranges::any_of(start.hero.pack, may_hurt);
}

// Whether, of all that may hurt to touch, there is only metal, and only a new form can hate it.
bool OnlyFormsMayBurn(const Scenario& scenario) {
  const World& start = scenario.start;
  const Ruleset& ruleset = *start.ruleset;
  const Hero& hero = start.hero;
  const bool however_aligned = MayChangeSides(scenario);
  const auto may_object = [&](const Item& item) {
    return item.IsArtifact() && MayObject(ruleset[item.artifact], start, however_aligned);
  };
  const bool body_counts = ruleset.hero.form.retouching == Retouching::kHatedMetals;
  return scenario.actions.size() == 1 && IsAny<PolymorphSelf, Youpoly>(scenario.actions.front()) &&
         !hero.IsLycanthropic() && !hero.Is(Nature::kLunatic) &&
         !(body_counts && HatesAnyMetal(ruleset[hero.race->species])) &&
         std::ranges::none_of(hero.pack, may_object);
}

// What an action reads of its own rolls: damage that follows a new body within it.
Details ReadWithin(const Action& action, const Scenario& scenario, bool touch_hurts) {
  if (const auto* const wait = std::get_if<Wait>(&action)) return DetailsOfWait(*wait);
  const bool claw_follows = scenario.start.ruleset->bodies.engineer == Engineer::kIrresistible;
  if (claw_follows && IsEngineerOnMonster(action)) return {Detail::kMonsterHitPoints};
  if (claw_follows && IsEngineer(action)) return kHeroHitPoints.With(Detail::kNewDexterity);
  // Hunger takes hit points from a form that has no strength to lose.
  const bool may_waste =
      IsAny<Youpoly>(action) && scenario.start.hero.natural.attributes[Attribute::kStr] <= 3;
  if (may_waste || (touch_hurts && !OnlyFormsMayBurn(scenario))) return kHeroHitPoints;
  return touch_hurts ? Details{Detail::kHitPointsOfHatingForm} : Details();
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
  const bool touch_hurts = !scenario.actions.empty() && MayTouchHurt(scenario);
  std::vector<Details> by_action(scenario.actions.size() + 1);
  Details read_later = of_tally;
  for (size_t i = scenario.actions.size(); i > 0; --i) {
    const Action& action = scenario.actions[i - 1];
    by_action[i] = WithPrerequisites(read_later.With(ReadWithin(action, scenario, touch_hurts)),
                                     scenario.start.hero);
    read_later = read_later.With(ReadFromBefore(action, scenario, touch_hurts));
    // Whatever changes a steed can throw its rider.
    if (SteedOf(scenario.start))
      read_later = read_later.With(kHeroBody).With(Detail::kMonsterHitPoints);
  }
  by_action[0] = read_later;
  return by_action;
}

}  // namespace polyrules
