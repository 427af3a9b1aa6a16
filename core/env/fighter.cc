#include "core/env/fighter.h"

#include <algorithm>

namespace polyrules::env {

Fighter Fighter::Of(const Species& species) {
  Fighter fighter{.level = std::min(species.level, kHighestLevel),
                  .speed = species.speed,
                  .armor_class = species.armor_class};
  for (const NaturalAttack& attack : species.attacks) {
    if (attack.kind != "passive" && attack.dice > 0 && attack.sides > 0)
      fighter.blows.push_back({attack.dice, attack.sides});
  }
  return fighter;
}

Fighter Fighter::Natural(int level) {
  return {.blows = {{1, 8}}, .level = level, .speed = kNormalSpeed, .armor_class = 6};
}

double Fighter::MeanDamage() const {
  double damage = 0;
  for (const Blow& blow : blows) damage += blow.dice * (blow.sides + 1) / 2.0;
  return damage * speed / kNormalSpeed;
}

int Fighter::Strike(const Fighter& target, Dice& dice) const {
  const Odds lands = Chance(std::clamp(5 + target.armor_class + level, 1, 19), 20);
  int damage = 0;
  for (int moves = (speed + dice.Between(0, kNormalSpeed - 1)) / kNormalSpeed; moves > 0; --moves) {
    for (const Blow& blow : blows) {
      if (dice.Happens(lands)) damage += dice.Roll(blow.dice, blow.sides);
    }
  }
  return damage;
}

}  // namespace polyrules::env
