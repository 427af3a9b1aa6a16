#include "core/rules/item/beam.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "core/rules/item/golem.h"
#include "core/rules/item/piling.h"
#include "core/rules/item/stack.h"
#include "core/rules/monster/sources.h"

namespace polyrules {
namespace {

// Hits the stacks from `first` up to `last`, and says whether any was affected.
// All that it calls in this unit is inlined: the sampler spends its time here.
[[gnu::flatten]] bool HitPile(Pile& pile, size_t first, size_t last, Play& play) {
  if (first >= last) return false;
  play.Tell(PileHit{pile.distance});
  const ItemRules& rules = play.ruleset.items;
  const auto is_boulder = BoulderTest(play.ruleset);
  std::vector<Item>& items = pile.items;
  const size_t stacks = items.size();
  std::optional<Material> seed;
  bool affected = false;
  bool any_destroyed = false;
  for (size_t i = first; i < last; ++i) {
    std::optional<Item> container;
    if (rules.contents_spill && items[i].content_count > 0) [[unlikely]] {
      container = items[i];
    }
    const Hit hit = HitStack(items[i], !seed, play);
    affected |= hit.affected;
    any_destroyed |= hit.destroyed;
    if (hit.seeded) seed = items[i].material;
    if (container && hit.emptied) Spill(*container, pile, play);
  }

  const auto spilled = static_cast<ptrdiff_t>(items.size() - stacks);
  if (any_destroyed) std::erase_if(items, [](const Item& item) { return item.quantity == 0; });
  if (spilled > 0) LandOnTop(items.begin(), items.end() - spilled, items.end(), is_boulder);
  if (seed) RaiseGolem(*seed, pile, play);
  if (rules.boulders_rise && !std::is_partitioned(items.begin(), items.end(), is_boulder)) {
    RaiseBoulders(items.begin(), items.end(), is_boulder);
    play.Tell(BouldersRose{pile.distance});
  }
  return affected;
}

}  // namespace

// A hero who hides is under the top stack and over the rest.
std::pair<size_t, size_t> StacksInBeam(Direction direction, const World& world, const Pile& pile) {
  if (direction == Direction::kLine) return {0, pile.items.size()};
  const size_t above =
      world.hero.hiding && world.ruleset->items.hiding_matters && !pile.items.empty() ? 1 : 0;
  if (direction == Direction::kUp) return {0, above};
  return {above, pile.items.size()};
}

int HitMonsterAt(int distance, Source source, Play& play) {
  int cost = 0;
  for (MonsterIndex i = 0; i < play.world.monsters.size(); ++i) {
    const Monster& monster = play.world.monsters[i];
    if (monster.distance != distance || !monster.IsAlive()) continue;
    Perform(PolymorphMonster{.source = source, .monster = i}, play);
    cost += kMonsterCost;
  }
  return cost;
}

int HitSquare(Pile& pile, Source source, Play& play) {
  const size_t stacks = pile.items.size();
  int cost = HitMonsterAt(pile.distance, source, play);
  // The beam spares what the monster has just dropped on top.
  if (HitPile(pile, pile.items.size() - stacks, pile.items.size(), play)) cost += kAffectedPileCost;
  return cost;
}

void HitWholePile(Pile& pile, Play& play) { HitPile(pile, 0, pile.items.size(), play); }

void Perform(const ZapPiles& zap, Play& play) {
  const bool along_line = zap.direction == Direction::kLine;
  int range = along_line ? play.dice.Between(kBeamRange.low, kBeamRange.high) : 0;
  play.Tell(BeamFired{zap.source, zap.direction, range});
  if (!along_line) {
    if (const std::optional<MonsterIndex> steed = SteedOf(play.world);
        steed && zap.direction == Direction::kDown)
      return Perform(PolymorphMonster{.source = zap.source, .monster = *steed}, play);
    Pile& pile = play.world.underfoot();
    const auto [first, last] = StacksInBeam(zap.direction, play.world, pile);
    HitPile(pile, first, last, play);
    return;
  }
  for (Pile& pile : play.world.piles) {
    if (pile.distance > range) break;
    if (Reaches(zap.direction, range, pile.distance)) range -= HitSquare(pile, zap.source, play);
  }
}

}  // namespace polyrules
