#include "core/rules/item/beam.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/rules/hero/luck.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/piling.h"
#include "core/rules/item/stack.h"
#include "core/rules/monster/sources.h"

namespace polyrules {
namespace {

// What the beam has done to a pile so far.
struct PileHits {
  Odds seeding;
  Hit any;
  Material seed{};  // If any stack has seeded.
};

// Closes up over the stacks that it destroys, and returns how many are left. The sampler spends its
// time here, so all that this calls is inlined, but for the rare steps that are marked noinline.
[[gnu::flatten, gnu::noinline]] size_t HitStacks(std::span<Item> items, PileHits& hits,
                                                 Play& play) {
  Hit any = hits.any;
  Item* kept = items.data();
  for (const Item& item : items) {
    if (kept != &item) *kept = item;
    const Hit hit = HitStack(*kept, hits.seeding, play);
    any |= hit;
    if (hit.seeded()) [[unlikely]] {
      hits.seed = kept->material;
      hits.seeding = {};
    }
    kept += hit.destroyed() ? 0 : 1;
  }
  hits.any = any;
  return kept - items.data();
}

// The same where what a container held falls out, and lands on top.
void HitAndSpill(Pile& pile, size_t first, size_t last, PileHits& hits, Play& play) {
  std::vector<Item>& items = pile.items;
  const size_t stacks = items.size();
  for (size_t i = first; i < last; ++i) {
    const Item container = items[i];
    const bool is_left = HitStacks({&items[i], 1}, hits, play) > 0;
    if (!is_left || items[i].content_count < container.content_count) Spill(container, pile, play);
  }
  const auto spilled = static_cast<ptrdiff_t>(items.size() - stacks);
  std::erase_if(items, [](const Item& item) { return item.quantity == 0; });
  LandOnTop(items.begin(), items.end() - spilled, items.end(), BoulderTest(play.ruleset));
}

// Hits the stacks from `first` up to `last`, and says whether any was affected.
bool HitPile(Pile& pile, size_t first, size_t last, Play& play) {
  if (first >= last) return false;
  play.Tell(PileHit{pile.distance});
  const ItemRules& rules = play.ruleset.items;
  const auto is_boulder = BoulderTest(play.ruleset);
  std::vector<Item>& items = pile.items;
  PileHits hits{SeedingOdds(Luck(play.world))};
  if (CanSpill(play.ruleset, pile)) {
    HitAndSpill(pile, first, last, hits, play);
  } else {
    const std::span<Item> hit(&items[first], last - first);
    const auto left = static_cast<ptrdiff_t>(first + HitStacks(hit, hits, play));
    items.erase(items.begin() + left, items.begin() + static_cast<ptrdiff_t>(last));
  }
  if (hits.any.seeded()) RaiseGolem(hits.seed, pile, play);
  if (rules.boulders_rise && !std::is_partitioned(items.begin(), items.end(), is_boulder)) {
    RaiseBoulders(items.begin(), items.end(), is_boulder);
    play.Tell(BouldersRose{pile.distance});
  }
  return hits.any.affected();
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
  int cost = play.world.monsters.empty() ? 0 : HitMonsterAt(pile.distance, source, play);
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
