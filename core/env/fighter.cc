#include "core/env/fighter.h"

#include <algorithm>
#include <charconv>

namespace polyrules::env {

Fighter Fighter::Of(const Species& species) {
  Fighter fighter{.level = std::min(species.level, kHighestLevel),
                  .speed = species.speed,
                  .armor_class = species.armor_class};
  for (const NaturalAttack& attack : species.attacks) {
    Blow blow;
    const char* const end = attack.dice.data() + attack.dice.size();
    const char* const letter = std::from_chars(attack.dice.data(), end, blow.dice).ptr;
    if (letter != end) std::from_chars(letter + 1, end, blow.sides);
    if (attack.kind != "passive" && blow.dice > 0 && blow.sides > 0) fighter.blows.push_back(blow);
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
