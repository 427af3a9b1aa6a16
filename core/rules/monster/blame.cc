#include "core/rules/monster/blame.h"

#include "core/rules/hero/alignment.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

bool IsMurder(const Monster& victim, const Species& species, Alignment hero) {
  return hero != Alignment::kChaotic && species.Is(Trait::kHuman) && !species.Is(Trait::kHostile) &&
         !species.Is(Trait::kPlayerMonster) && !species.Is(Trait::kKillingIsNoMurder) &&
         victim.worth <= 0;
}

}  // namespace

void Anger(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (!monster.IsAlive() || !monster.peaceful || monster.IsTame()) return;
  monster.peaceful = false;
  play.Tell(MonsterAltered{index, monster, Cause::kAngering});
  PayForAngering(play);
}

void PayForAngering(Play& play) {
  const MonsterRules& rules = play.ruleset.monsters;
  if (rules.chaotics_anger_freely && PresentAlignment(play.world) == Alignment::kChaotic) return;
  AdjustAlignment(-rules.angering_costs, Cause::kAngering, play);
}

void Blame(const Monster& victim, SpeciesId species, Play& play) {
  const MonsterRules& rules = play.ruleset.monsters;
  const Species& kind = play.ruleset[species];
  const Alignment alignment = PresentAlignment(play.world);
  if (IsMurder(victim, kind, alignment)) {
    const bool neutral = alignment == Alignment::kNeutral;
    ChangeLuck(neutral ? -rules.murder_costs_neutral_hero : -2, Cause::kMurder, play);
    AddSins(neutral ? 2 : 5, Cause::kMurder, play);
    SetIntrinsic(Power::kTelepathy, false, Cause::kMurder, play);
  }
  if (victim.IsTame() || (victim.peaceful && play.dice.Happens(OneIn(2))))
    ChangeLuck(-1, Cause::kKilling, play);
  if (kind.Is(Trait::kUnicorn) && SideOf(kind.alignment) == alignment)
    ChangeLuck(-5, Cause::kKilling, play);
  if (victim.peaceful) {
    AdjustAlignment(victim.IsTame() ? -rules.killing_pet_costs : -rules.killing_peaceful_costs,
                    Cause::kKilling, play);
  }
  AdjustAlignment(victim.worth, Cause::kKilling, play);
}

}  // namespace polyrules
