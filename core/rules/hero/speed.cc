#include "core/rules/hero/speed.h"

#include <array>

#include "core/rules/hero/load.h"

namespace polyrules {

double MovesPerTurn(const World& world) {
  constexpr std::array kShareByEncumbrance = {1.0, 0.75, 0.5, 0.25, 0.125, 0.0};
  const Hero& hero = world.hero;
  int speed = (*world.ruleset)[hero.form ? hero.form->species : hero.role->species].speed;
  if (hero.Has(Power::kGreatSpeed)) {
    speed += 8;
  } else if (hero.Has(Power::kSpeed)) {
    speed += 4;
  }
  return speed / double{kNormalSpeed} * kShareByEncumbrance[Index(EncumbranceOf(world))];
}

}  // namespace polyrules
