#include "server/api/read/pasted_steed.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "core/rules/monster/steed.h"
#include "server/api/read/checker.h"

namespace polyrules::api {
namespace {

bool HasSteed(const v1::Scenario& scenario) {
  return scenario.monster().ridden() ||
         std::ranges::any_of(scenario.further_monsters(), &v1::Monster::ridden);
}

void Unseat(v1::Scenario& scenario) {
  if (scenario.has_monster()) scenario.mutable_monster()->clear_ridden();
  for (v1::Monster& monster : *scenario.mutable_further_monsters()) monster.clear_ridden();
}

}  // namespace

void WriteShownSteed(const Screen& screen, const v1::Scenario& given, v1::Scenario& scenario,
                     Notes& notes) {
  const Ruleset& ruleset = *screen.ruleset;
  const CharacterSheet& sheet = screen.hero;
  const v1::Form& form =
      IsBlank(given.hero().form().species()) ? scenario.hero().form() : given.hero().form();
  const bool can_ride =
      CanRide(ruleset, ruleset.species_names.Find(form.species()).value_or(SpeciesId::kNone));
  // Not every game's status line shows riding, but one that has shown it goes on doing so.
  if (!can_ride || (sheet.has_all_conditions && !sheet.is_riding)) return Unseat(scenario);
  if (!sheet.is_riding || HasSteed(scenario) || HasSteed(given)) return;

  const bool is_shown = ruleset[sheet.steed].Is(Trait::kCanBeRidden);
  const SpeciesId pet =
      ruleset.species_names.Find(given.monster().species()).value_or(SpeciesId::kNone);
  if (given.monster().tame() && given.monster().distance() == 0 &&
      ruleset[pet].Is(Trait::kCanBeRidden) && (!is_shown || pet == sheet.steed) &&
      !scenario.has_monster()) {
    *scenario.mutable_monster() = given.monster();
    scenario.mutable_monster()->set_ridden(true);
    return;
  }
  const Species& species = ruleset[is_shown ? sheet.steed : ruleset.known_species.horse];
  const bool is_first = !given.has_monster() && !scenario.has_monster();
  v1::Monster& steed = is_first ? *scenario.mutable_monster() : *scenario.add_further_monsters();
  steed.set_species(species.unique_name);
  steed.set_tame(true);
  steed.set_ridden(true);
  if (!is_shown)
    notes.about_hero.push_back(
        {HeroFact::kOrigin, absl::StrFormat("The steed is a %s.", species.name)});
}

}  // namespace polyrules::api
