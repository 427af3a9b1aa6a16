#include "core/analysis/odds/square.h"

#include <algorithm>

#include "core/rules/item/beam.h"
#include "core/rules/item/piling.h"

namespace polyrules {
namespace {

constexpr int64_t kStepsPerStoredStack = 8;

bool SameButForProbability(const SquareCase& one, const SquareCase& other) {
  return one.luck == other.luck && one.occupied == other.occupied &&
         one.alignment_record == other.alignment_record &&
         std::ranges::equal(one.stacks, other.stacks, {}, &FoldedStack::item, &FoldedStack::item);
}

// The cases of the monster alone. Their stacks are what it drops.
bool HitMonster(World bare, int distance, Source source, const Tally& tally,
                BudgetedEnumerator& enumerator, SquareOdds& odds) {
  for (Pile& pile : bare.piles) pile.items.clear();
  const bool tells_of_it =
      tally.subject == Subject::kMonster && bare.monsters[0].distance == distance;
  const auto things =
      static_cast<int64_t>(bare.hero.pack.size() + bare.monsters.size() +
                           bare.monster_items.size() + bare.contents.size() + bare.piles.size());
  World world;
  SquareCase outcome;
  const auto rule = [&](Dice& dice) {
    world = bare;
    Play play(world, dice);
    outcome.cost = HitMonsterAt(distance, source, play);
  };
  return enumerator.Run(3 + things / 2, rule, [&](double probability) {
    if (tells_of_it) odds.first_monster[tally.of_trial({bare, world, {}})] += probability;
    outcome.probability = probability;
    outcome.occupied = IsOccupied(world, distance);
    outcome.luck = world.hero.luck;
    // Only a tally of the hero's is worth splitting the cases by it.
    outcome.alignment_record =
        (tally.subject == Subject::kHero ? world : bare).hero.alignment_record;
    outcome.stacks = Spared(world.PileAt(distance), {});
    enumerator.Charge(static_cast<int64_t>(odds.cases.size()));
    const auto known = std::ranges::find_if(
        odds.cases, [&](const SquareCase& other) { return SameButForProbability(outcome, other); });
    if (known != odds.cases.end()) {
      known->probability += probability;
    } else {
      enumerator.Charge(kStepsPerStoredStack * std::ssize(outcome.stacks));
      odds.cases.push_back(outcome);
    }
  });
}

// Doubles the cases: the container that is so far from the bottom spills, or it doesn't.
bool SplitBySpill(const World& world, size_t from_bottom, std::vector<SquareCase>& cases,
                  BudgetedEnumerator& enumerator) {
  for (size_t i = 0, count = cases.size(); i < count; ++i) {
    SquareCase spilled = cases[i];
    std::vector<FoldedStack>& stacks = spilled.stacks;
    const size_t index = stacks.size() - from_bottom;
    cases[i].stacks[index].beam = BeamEffect::kHitsWithoutEmptying;
    stacks[index].beam = BeamEffect::kEmpties;
    const Item container = stacks[index].item;
    for (const Item& item : world.ContentsOf(container)) {
      stacks.push_back({.item = item, .vanishing = VanishingOdds(*world.ruleset, container)});
    }
    LandOnTop(stacks.begin(), stacks.end() - container.content_count, stacks.end(),
              [](const FoldedStack&) { return false; });
    if (!enumerator.Charge(kStepsPerStoredStack * std::ssize(stacks))) return false;
    cases.push_back(std::move(spilled));
  }
  return true;
}

}  // namespace

std::vector<FoldedStack> Spared(const Pile& pile, std::span<const OwnUnknowns> unknowns) {
  std::vector<FoldedStack> stacks(pile.items.size());
  for (size_t i = 0; i < stacks.size(); ++i) {
    stacks[i] = {pile.items[i], unknowns.empty() ? OwnUnknowns() : unknowns[i]};
  }
  return stacks;
}

std::optional<SquareOdds> CasesOfHit(const World& world, const Pile& pile,
                                     std::span<const OwnUnknowns> unknowns, const ZapPiles& zap,
                                     const Tally& tally, BudgetedEnumerator& enumerator) {
  SquareOdds odds;
  if (!IsOccupied(world, pile.distance)) {
    odds.cases.push_back(
        {.luck = world.hero.luck, .alignment_record = world.hero.alignment_record});
  } else if (!HitMonster(world, pile.distance, zap.source, tally, enumerator, odds)) {
    return std::nullopt;
  }

  std::vector<FoldedStack> own = Spared(pile, unknowns);
  const auto [first, last] = StacksInBeam(zap.direction, world, pile);
  for (size_t i = first; i < last; ++i) own[i].beam = BeamEffect::kHits;
  for (SquareCase& one : odds.cases) {
    if (!enumerator.Charge(kStepsPerStoredStack * std::ssize(own))) return std::nullopt;
    one.stacks.insert(one.stacks.end(), own.begin(), own.end());
  }
  for (size_t i = first; i < last && world.ruleset->items.contents_spill; ++i) {
    if (own[i].item.content_count > 0 &&
        !SplitBySpill(world, own.size() - i, odds.cases, enumerator))
      return std::nullopt;
  }
  return odds;
}

}  // namespace polyrules
