#include "core/rules/monster/blame.h"

#include <algorithm>

#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

void LoseLuck(int amount, Cause cause, Play& play) {
  Set(Stat::kLuck, std::max(play.hero.luck - amount, -kMostLuck), cause, play);
}

bool IsMurder(const Monster& victim, const Species& species, const Hero& hero) {
  return hero.alignment != Alignment::kChaotic && species.Is(Trait::kHuman) &&
         !species.Is(Trait::kHostile) && !species.Is(Trait::kPlayerMonster) &&
         !species.Is(Trait::kKillingIsNoMurder) && victim.worth <= 0;
}

}  // namespace

void Anger(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (!monster.IsAlive() || !monster.peaceful || monster.IsTame()) return;
  monster.peaceful = false;
  play.Tell(MonsterAltered{index, monster, Cause::kAngering});
  AdjustAlignment(-play.ruleset.monsters.angering_costs, Cause::kAngering, play);
}

void Blame(const Monster& victim, SpeciesId species, Play& play) {
  const MonsterRules& rules = play.ruleset.monsters;
  if (IsMurder(victim, play.ruleset[species], play.hero)) {
    LoseLuck(play.hero.alignment == Alignment::kNeutral ? rules.murder_costs_neutral_hero : 2,
             Cause::kMurder, play);
    SetIntrinsic(Power::kTelepathy, false, Cause::kMurder, play);
  }
  if (victim.IsTame()) LoseLuck(1, Cause::kKilling, play);
  if (victim.peaceful) {
    AdjustAlignment(victim.IsTame() ? -rules.killing_pet_costs : -rules.killing_peaceful_costs,
                    Cause::kKilling, play);
  }
  AdjustAlignment(victim.worth, Cause::kKilling, play);
}

}  // namespace polyrules
