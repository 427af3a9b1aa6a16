#include "core/rules/turns.h"

#include "core/rules/hero/countdown.h"
#include "core/rules/hero/equipment.h"
#include "core/rules/hero/exercise.h"
#include "core/rules/hero/horn.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/nausea.h"
#include "core/rules/hero/recovery.h"
#include "core/rules/hero/stats.h"
#include "core/rules/item/haze.h"
#include "core/rules/item/treasury.h"
#include "core/rules/monster/shifting.h"
#include "core/rules/order.h"

namespace polyrules {
namespace {

// Stacks and monsters visited between two questions of whether to stop.
constexpr size_t kWorkBetweenChecks = 1 << 16;

void EndureAmulet(Play& play) {
  if (play.hero.intrinsics.Has(Power::kPoisonResistance) && play.dice.Happens(OneIn(50))) {
    SetIntrinsic(Power::kPoisonResistance, false, Cause::kAmuletOfYendor, play);
  }
}

void PassTurn(const Wait& wait, HazeClock& haze, Play& play) {
  World& world = play.world;
  const auto monsters = static_cast<MonsterIndex>(world.monsters.size());
  const bool stressed = StressMatters(world) && EncumbranceOf(world) >= Encumbrance::kStressed;
  for (MonsterIndex index = 0; index < monsters; ++index) TakeTurn(index, play);
  ++world.turn;
  if (world.hero.Has(Power::kSlipperyFingers)) LoseGrip(play);
  TimeOutLuck(play);
  if (!world.hero.dead) CountDown(play);
  haze.Tick();
  if (world.hero.dead) return;
  for (MonsterIndex index = 0; index < monsters; ++index) CountDownTimer(index, play);
  if (world.hero.Has(Power::kPolymorphsContents)) TickTreasury(haze, play);
  RegainHitPoints(stressed, play);
  RegainEnergy(stressed, play);
  ChangeInvoluntarily(play);
  if (world.hero.dead) return;
  if (monsters > 0) SmellStench(play);
  if (play.ruleset.hero.time.wielded_horn_cures) FeelWieldedHorn(play);
  if (SuffersAdversity(world)) EndureAmulet(play);
  if (wait.exercise) ExerciseWithTime(play);
  EndTurn(play);
  KeepInOrder(world);
}

}  // namespace

void Perform(const Wait& wait, Play& play) {
  World& world = play.world;
  const size_t work_per_turn = 1 + world.hero.pack.size() + world.contents.size() +
                               world.monsters.size() * (1 + world.monster_items.size());
  HazeClock haze(play);
  int turns = 0;
  for (size_t work = 0; turns < wait.turns && !world.hero.dead; ++turns, work += work_per_turn) {
    if (work >= kWorkBetweenChecks) {
      if (play.ShouldStop()) return;
      work = 0;
    }
    PassTurn(wait, haze, play);
  }
  haze.Settle();
  if (play.log == nullptr) return;
  TellTimers(play);
  for (MonsterIndex index = 0; index < world.monsters.size(); ++index) {
    const Monster& monster = world.monsters[index];
    if (monster.turns_left > 0 || monster.busy_turns > 0 ||
        (monster.IsShifter() && play.ruleset.monsters.shifters_pause)) {
      play.Tell(MonsterAltered{index, monster, Cause::kTime});
    }
  }
  play.Tell(TurnsPassed{turns});
}

}  // namespace polyrules
