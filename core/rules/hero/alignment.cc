#include "core/rules/hero/alignment.h"

#include <algorithm>

#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"

namespace polyrules {

void AdjustAlignment(int amount, Cause cause, Play& play) {
  const int64_t record = int64_t{play.hero.alignment_record} + amount;
  const int64_t cap = 10 + play.world.turn / 200 - play.hero.sins;
  Set(Stat::kAlignmentRecord, amount > 0 ? std::min(record, cap) : record, cause, play);
}

void AddSins(int amount, Cause cause, Play& play) {
  if (play.ruleset.hero.has_sins) Set(Stat::kSins, int64_t{play.hero.sins} + amount, cause, play);
}

void DrawHelmAlignment(Play& play) {
  const Alignment side = play.dice.Happens(OneIn(2)) ? Alignment::kLawful : Alignment::kChaotic;
  play.hero.helm_alignment = side;
  play.Tell(AlignmentChanged{side});
  for (MonsterIndex index = 0; index < play.world.monsters.size(); ++index) {
    Monster& monster = play.world.monsters[index];
    if (!std::exchange(monster.worth_awaits_helm, false)) continue;
    monster.worth = Worth(play.ruleset[monster.original_species], monster.peaceful, side);
    play.Tell(MonsterAltered{index, monster, Cause::kEquipment});
  }
}

void ReverseAlignment(Play& play) {
  play.hero.helm_alignment = Alignment::kNeutral;
  if (AwaitsHelmAlignment(play.world)) {
    DrawHelmAlignment(play);
  } else {
    play.Tell(AlignmentChanged{PresentAlignment(play.world)});
  }
  Set(Stat::kProtection, 0, Cause::kEquipment, play);
  if (!play.ruleset.hero.equipment.helm_resets_record) return;
  Set(Stat::kAlignmentRecord, 0, Cause::kEquipment, play);
  TouchAllInUse(/*weapon_fate=*/Fate::kCarried, play);
}

}  // namespace polyrules
