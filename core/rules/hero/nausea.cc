#include "core/rules/hero/nausea.h"

#include <algorithm>
#include <string_view>

#include "core/rules/hero/hunger.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

bool CanSmell(const Species& form) {
  constexpr std::string_view kNoselessClasses = "ejPbvEFy";
  return !form.Is(Trait::kGolem) && kNoselessClasses.find(form.symbol) == std::string_view::npos;
}

void Vomit(Play& play) {
  const Hero& hero = play.hero;
  if (!BodyIs(play.world, Trait::kCannotVomit)) {
    PayNourishment(20, Cause::kNausea, play);
    if (hero.dead) return;
    SetAffliction(Affliction::kFoodPoisoning, 0, Cause::kNausea, play);
  }
  if (!hero.IsHelpless()) SetAffliction(Affliction::kParalysed, 2, Cause::kNausea, play);
}

}  // namespace

void SufferNausea(Play& play) {
  const int reached = play.hero.TurnsLeft(Affliction::kNauseous) - 1;
  if (reached == 6) Prolong(Affliction::kStunned, play.dice.Roll(2, 4), Cause::kNausea, play);
  if (reached == 6 || reached == 9)
    Prolong(Affliction::kConfused, play.dice.Roll(2, 4), Cause::kNausea, play);
  if (reached == 0) Vomit(play);
}

void SmellStench(Play& play) {
  const Hero& hero = play.hero;
  const auto stinks = [&](const Monster& monster) {
    return play.ruleset[monster.species].Is(Trait::kStinks) && monster.IsAlive() &&
           monster.distance <= 1;
  };
  if (std::ranges::none_of(play.world.monsters, stinks) || hero.Has(Affliction::kNauseous) ||
      !CanSmell(play.ruleset[hero.form_species()])) {
    return;
  }
  if (play.dice.Happens(Chance(70 - Effective(play.world, Attribute::kCon), 20 * 70))) {
    SetAffliction(Affliction::kNauseous, play.dice.Between(3, 14), Cause::kNausea, play);
  }
}

}  // namespace polyrules
