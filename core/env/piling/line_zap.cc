#include "core/env/piling/line_zap.h"

#include <utility>

#include "core/env/spaces.h"
#include "core/rules/item/beam.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/stack.h"

namespace polyrules::env {
namespace {

constexpr auto kReach = [] {
  std::array<std::array<uint8_t, 1 << kSquares>, kBeamRange.high + 1> reach{};
  for (int range = 0; range <= kBeamRange.high; ++range) {
    for (uint32_t affected = 0; affected < 1 << kSquares; ++affected) {
      int left = range;
      for (int square = 1; square <= kSquares && Reaches(Direction::kLine, left, square);
           ++square) {
        reach[range][affected] = square;
        if ((affected >> (square - 1) & 1) != 0) left -= kAffectedPileCost;
      }
    }
  }
  return reach;
}();

// A bit for each of the first `count` places that passes the test.
template <typename Test>
uint64_t PlacesWhere(size_t count, Test test) {
  uint64_t places = 0;
  for (size_t i = 0; i < count; ++i) places |= static_cast<uint64_t>(test(i)) << i;
  return places;
}

// Given that at least one of all the units seeds, that one of the first few does.
Odds OddsOfFirstSeed(Odds seeding, int first, int all) {
  constexpr uint32_t kWhole = 1U << 31;
  return {static_cast<uint32_t>(ChanceOfAny(seeding, first) / ChanceOfAny(seeding, all) * kWhole),
          kWhole};
}

// `shuddered` has the stacks as they were, and no stack for any that didn't shudder. It is known
// that one of their units seeds.
Golems Seed(const LineZap& zap, std::span<const Stack> shuddered, int units, Dice& dice) {
  const Odds seeding = SeedingOdds(zap.luck);
  Golems seeds{};
  bool any = false;
  ForEachBit(
      PlacesWhere(shuddered.size(), [&](size_t i) { return shuddered[i] != Stack{}; }),
      [&](size_t i) {
        const int own = shuddered[i].units();
        Material& seed = seeds[zap.squares[i]];
        if (seed == Material::kNone && (any ? dice.HappensToAny(seeding, own)
                                            : dice.Happens(OddsOfFirstSeed(seeding, own, units)))) {
          seed = shuddered[i].material();
          any = true;
        }
        units -= own;
      });
  return seeds;
}

// Says whether the golem rises.
bool Raise(Material seed, int square, const LineZap& zap, const Ruleset& ruleset,
           std::span<Stack> stacks, Dice& dice) {
  const uint64_t pile =
      PlacesWhere(stacks.size(), [&](size_t i) { return zap.squares[i] == square; });
  int units = 0;
  ForEachBit(pile, [&](size_t i) { units += stacks[i].units(); });
  if (units < kFewestUnitsForGolem) return false;
  int appetite =
      ruleset[dice.Pick<SpeciesId>(ruleset.lotteries.golems[Index(seed)].tickets())].weight;
  ForEachBit(pile, [&](size_t i) {
    if (appetite > 0 && stacks[i] != Stack{} &&
        (stacks[i].material() == seed) != dice.Happens(WhimOdds(appetite)))
      appetite -= std::exchange(stacks[i], Stack{}).units();
  });
  return true;
}

[[gnu::noinline]] Golems RaiseGolems(const LineZap& zap, const Ruleset& ruleset,
                                     std::span<const Stack> shuddered, int units,
                                     std::span<Stack> stacks, Dice& dice) {
  Golems golems = Seed(zap, shuddered, units, dice);
  for (int square = 1; square <= kSquares; ++square) {
    Material& seed = golems[square];
    if (seed != Material::kNone && !Raise(seed, square, zap, ruleset, stacks, dice))
      seed = Material::kNone;
  }
  return golems;
}

}  // namespace

int ReachOf(int range, uint32_t affected) { return kReach[range][affected]; }

ZapResult Zap(const LineZap& zap, const Ruleset& ruleset, std::span<Stack> stacks, Dice& dice) {
  const size_t count = stacks.size();
  const uint8_t* const __restrict squares = zap.squares.data();
  const Stack* const __restrict outcomes = zap.outcomes.data();
  uint32_t affected = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i)
    affected |= (outcomes[i].bits() >> Stack::kAffectedBit & 1) << (squares[i] % 32);
  ZapResult result{ReachOf(dice.Between(kBeamRange.low, kBeamRange.high),
                           affected >> 1 & ((1 << kSquares) - 1))};

  // With masks in place of branches, so that it is vectorised.
  Outcomes shuddered;
  Stack* const __restrict all = stacks.data();
  int units = 0;
  for (size_t i = 0; i < count; ++i) {
    const uint32_t hit = -static_cast<uint32_t>(result.Hit(squares[i]));
    const uint32_t before = all[i].bits();
    shuddered[i] = Stack(before & hit & -static_cast<uint32_t>(outcomes[i].Has(Stack::kShuddered)));
    units += shuddered[i].units();
    all[i] = Stack((before & ~hit) | (Stack(before).After(outcomes[i]).bits() & hit));
  }
  if (dice.HappensToAny(SeedingOdds(zap.luck), units)) [[unlikely]]
    result.golems = RaiseGolems(zap, ruleset, {shuddered.data(), count}, units, stacks, dice);
  return result;
}

}  // namespace polyrules::env
