#include "core/rules/hero/abilities.h"

#include "core/rules/hero/equipment.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/item/piling.h"
#include "core/rules/item/species.h"

namespace polyrules {

void Perform(const LayEgg& action, Play& play) {
  const int cost = play.ruleset.hero.meals.egg_nutrition;
  const Hero& hero = play.hero;
  const Species& form = play.ruleset[hero.form_species()];
  const bool needs_water =
      form.symbol == kSeaMonsterClass && play.ruleset.hero.form.sea_monsters_lay_only_in_water;
  if (!form.Is(Trait::kLaysEggs) || form.Is(Trait::kLaysNoEggs) ||
      hero.body().gender != Gender::kFemale || (needs_water && !action.under_water)) {
    return play.Refuse(Reason::kWrongForm);
  }
  if (hero.Has(Power::kLevitation)) return play.Refuse(Reason::kLevitating);
  if (!play.world.underfoot().items.empty() || hero.restraint != Restraint::kNone)
    return play.Refuse(Reason::kSquareTaken);
  if (Nourishment(hero) < cost) return play.Refuse(Reason::kTooHungry);
  Item egg = play.world.NewItem(play.ruleset.known_objects.egg);
  egg.species = form.commoner == SpeciesId::kNone || play.dice.Happens(kNobleEggOdds)
                    ? hero.form_species()
                    : form.commoner;
  egg.laid_by_hero = true;
  play.Tell(ItemCreated{egg, Cause::kEggLaying});
  LayOnTop(egg, play.world.underfoot());
  PayNourishment(cost, Cause::kEggLaying, play);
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

std::optional<int> EnergyFor(const Command& command, SpeciesId form, const World& world) {
  constexpr int kCheapBreath = 10;
  const Hero& hero = world.hero;
  const bool is_at_home = hero.Is(Nature::kDoppelganger) || form == hero.role->dragon;
  return command.power == "breath" && is_at_home ? kCheapBreath : command.energy;
}

}  // namespace polyrules
