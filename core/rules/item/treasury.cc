#include "core/rules/item/treasury.h"

#include <algorithm>

#include "core/rules/hero/stats.h"
#include "core/rules/item/stack.h"
#include "core/rules/item/transform.h"

namespace polyrules {
namespace {

// About 100 turns: stretched or shrunk by a factor that is seldom large.
int RollTreasuryTurns(Play& play) {
  constexpr int kUsual = 100;
  constexpr int kOne = 1000;
  Dice& dice = play.dice;
  const int most = play.hero.level < 15 ? 5 : play.hero.level / 3;
  int multiple = 1;
  while (multiple < most && dice.Happens(OneIn(4))) ++multiple;
  const int factor = dice.Between(kOne, 2 * kOne - 1) * multiple;
  const int turns = dice.Happens(OneIn(2)) ? kUsual * factor / kOne : kUsual * kOne / factor;
  return turns + dice.Roll(3, 10);
}

void ChangeContents(Item& treasury, Play& play) {
  const std::span<Item> contents = play.world.ContentsOf(treasury);
  for (Item& item : contents) {
    if (IsIndestructible(play.ruleset, item) || ResistsByChance(item, play)) continue;
    if (play.dice.Happens(ShudderOdds(play.ruleset[item.type], item))) {
      play.Tell(ItemShuddered{RefTo(item), item.quantity});
      item.quantity = 0;
    } else {
      Transform(item, play);
    }
  }
  const auto is_lost = [](const Item& item) { return item.quantity == 0; };
  treasury.content_count =
      std::remove_if(contents.begin(), contents.end(), is_lost) - contents.begin();
}

}  // namespace

void TickTreasury(HazeClock& haze, Play& play) {
  Hero& hero = play.hero;
  if (hero.treasury_turns > 0) {
    --hero.treasury_turns;
    return;
  }
  haze.Settle();
  for (Item& item : hero.pack) {
    if (play.ruleset[item.artifact].powers_in_pack.Has(Power::kPolymorphsContents))
      ChangeContents(item, play);
  }
  haze.Restart();
  Set(Stat::kTreasuryTurns, RollTreasuryTurns(play), Cause::kPolymorph, play);
}

}  // namespace polyrules
