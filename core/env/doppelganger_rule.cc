#include "core/env/doppelganger_rule.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/rules/hero/stats.h"
#include "core/rules/hero/youpoly.h"

namespace polyrules::env {
namespace {

// Level stands for hit points, and for hitting foes with better armour than the typical one.
double Strength(const FighterRating& fighter, const Species& foe, const Ruleset& ruleset) {
  const Species& body = ruleset[fighter.species];
  const bool is_stoned = foe.Is(Trait::kPetrifies) && !body.powers.Has(Power::kStoningResistance);
  const bool is_harmless = body.hits_as_plus < foe.needs_plus;
  double strength = (fighter.damage + 0.3) * (fighter.level + 1) * (fighter.level + 1);
  // 7% for each point. std::pow could differ between machines.
  for (int worse = -20; worse < std::min(fighter.armor_class, 10); ++worse) strength *= 0.93;
  return strength / (is_stoned ? 150 : 1) / (is_harmless ? 20 : 1);
}

bool IsSafeToEat(SpeciesId id, const World& world) {
  using enum Trait;
  constexpr int kMostHarm = 15;
  const Ruleset& ruleset = *world.ruleset;
  const Species& meat = ruleset[id];
  if (meat.traits.HasAny({kPetrifies, kRider, kCorpsePolymorphsHero}) || IsKin(world, id) ||
      id == ruleset.known_species.medusa || id == ruleset.known_species.green_slime)
    return false;
  return !meat.traits.HasAny({kPoisonous, kAcidic}) || world.hero.body().hp > kMostHarm;
}

}  // namespace

uint8_t DoppelgangerRule(const DoppelgangerView& view, absl::FunctionRef<bool(size_t)> allows) {
  using enum DoppelgangerView::Choice;
  const Ruleset& ruleset = *view.world.ruleset;
  const Hero& hero = view.world.hero;
  const Body& body = hero.body();
  const auto strength = [&](const FighterRating& fighter) {
    return Strength(fighter, ruleset[view.foe.species], ruleset);
  };
  const auto best = std::ranges::max_element(view.forms, {}, strength);
  const bool is_hungry = hero.nutrition <= kHungryNutrition;
  const bool is_starving = hero.nutrition <= kWeakNutrition && view.rations == 0;
  const bool has_energy = hero.energy >= kDoppelgangerCost;
  const bool meal_costs_best = best + 1 == view.forms.end() && best->species != view.corpse;
  const bool is_spent =
      view.is_engaged ? body.hp < 1.5 * view.foe.damage
                      : body.hp < 0.9 * body.max_hp || strength(*best) > 3 * strength(view.body);
  const auto priorities = std::to_array<std::pair<uint8_t, bool>>(
      {{kEatCorpse, IsSafeToEat(view.corpse, view.world) && (is_hungry || !meal_costs_best)},
       {kEatRation, is_hungry},
       {kFirstForm + (best - view.forms.begin()), is_spent || best->damage > view.body.damage},
       {kRest, !has_energy && !is_starving && hero.max_energy >= kDoppelgangerCost},
       {kChangeBack, has_energy && is_spent},
       {kFight, true}});
  return std::ranges::find_if(
             priorities, [&](const auto& entry) { return entry.second && allows(entry.first); })
      ->first;
}

}  // namespace polyrules::env
