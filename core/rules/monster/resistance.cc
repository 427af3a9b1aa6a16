#include "core/rules/monster/resistance.h"

#include <algorithm>

#include "core/rules/monster/belongings.h"

namespace polyrules {

bool IsMagicResistant(MonsterIndex index, const World& world) {
  return (*world.ruleset)[world.monsters[index].species].Is(Trait::kMagicResistant) ||
         BelongingsPowers(index, world).Has(Power::kMagicResistance);
}

bool MakesResistanceRoll(MonsterIndex index, int attack_level, Play& play) {
  const Monster& monster = play.world.monsters[index];
  const Species& form = play.ruleset[monster.species];
  const bool borrows_level = monster.level == 0 && form.Is(Trait::kPlayerMonster);
  const int defence_level = borrows_level ? play.hero.level : std::clamp(monster.level, 1, 50);
  return play.dice.Happens(Chance(form.magic_resistance, 100 + attack_level - defence_level));
}

}  // namespace polyrules
