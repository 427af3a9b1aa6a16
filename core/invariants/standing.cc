// How Luck, the alignment record and the counters of exercise may move.

#include <cstdlib>

#include "core/invariants/audit.h"

namespace polyrules::invariants {
namespace {

void CheckLuck(const StatChanged& change, int64_t turn, Audit& audit) {
  if (change.cause == Cause::kTime) {
    return audit.Expect(turn % 300 == 0 && std::abs(change.amount) == 1,
                        "hero 22: time moves Luck by 1, and only every 300 turns");
  }
  audit.Expect(IsWithin(change.value, -10, 10), "hero 22: Luck that changes ends within -10 to 10");
}

}  // namespace

void CheckStanding(const Step& step, Audit& audit) {
  int sins = step.before.hero.sins;
  for (const Event& event : step.events) {
    const auto* const change = std::get_if<StatChanged>(&event.kind);
    if (change == nullptr) continue;
    if (change->stat == Stat::kLuck) CheckLuck(*change, event.turn, audit);
    if (change->stat == Stat::kSins) {
      audit.Expect(change->amount > 0 && step.before.ruleset->hero.has_sins,
                   "hero 23: sins only grow, and only in SlashTHEM");
      sins = change->value;
    }
    if (change->stat == Stat::kAlignmentRecord && change->amount > 0) {
      audit.Expect(change->cause == Cause::kEquipment
                       ? change->value == 0
                       : change->value <= 10 + event.turn / 200 - sins,
                   "hero 23: the record rises only to its cap, or to 0 with the helm");
    }
    if (change->stat >= Stat::kStrExercise && change->stat <= Stat::kWisExercise) {
      audit.Expect(IsWithin(change->value, -50, 50),
                   "hero 24: a counter of exercise is within -50 to 50");
    }
  }
}

}  // namespace polyrules::invariants
