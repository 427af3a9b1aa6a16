#include "core/env/stash/rule_of_thumb.h"

#include <algorithm>
#include <array>
#include <limits>

#include "absl/container/inlined_vector.h"
#include "core/env/stash/moves.h"
#include "core/rules/item/golem.h"

namespace polyrules::env::stash {
namespace {

// Tuned on the tier medium, in NetHack 3.6. docs/stash.md has the rule in words.
constexpr double kWeightOfHope = 2.4;
constexpr double kWeightOfHopePerCharge = 0.28;
constexpr double kIfUnrecognised = 0.2;
constexpr double kIfFrail = 0.3;
constexpr double kUsualPrice = 10;
constexpr double kWorthIdentifying = 23;
constexpr double kUsualStash = 500;
constexpr double kUsualSeeding = 0.03;
constexpr double kFarness = 0.45;

struct Keenness {
  size_t slot = 0;
  double draw = 0;  // A rough value of what it would become.
  double gain = 0;
};

Keenness KeennessOf(const State& state, size_t slot) {
  const Tables& tables = *state.tables;
  const Stack stack = state.stacks[slot];
  const ObjectClass own_class = tables[stack.type()].object_class;
  double hope = 0;
  for (size_t i = 0; i < state.want_count; ++i) {
    const Want& want = state.wants[i];
    if (tables[want.type].object_class != own_class) continue;
    hope += want.value * (tables[want.type].chance / 1000.0) *
            std::min(stack.units(), want.count - state.appraisal.held[i]) *
            (state.Knows(want.type) || state.supplies.identifications > 0 ? 1 : kIfUnrecognised);
  }
  const bool is_frail = stack.buc() == Buc::kCursed || own_class == ObjectClass::kWand;
  const double weight = kWeightOfHope + kWeightOfHopePerCharge * state.supplies.charges.high;
  const double draw = weight * hope * (is_frail ? kIfFrail : 1) + kUsualPrice * stack.units();
  return {slot, draw, draw - WorthIfFixed(state, slot)};
}

// The emptiest square, the nearer the better, on which no golem that is worth fearing could rise.
bool LayOut(const State& state, std::span<const Keenness> stacks, std::span<uint8_t> move) {
  std::array<int, kSquares> units{};
  std::array<bool, kSquares> is_deadly{};
  for (const auto& [slot, draw, gain] : stacks) {
    const int own = state.stacks[slot].units();
    const bool is_feared =
        kUsualSeeding * state.DangerOf(slot) / kSureDeath * (state.stake + kUsualStash) * own >
        gain;
    double least = std::numeric_limits<double>::infinity();
    for (int square = 0; square < kSquares && gain > 0; ++square) {
      const double cost = units[square] + kFarness * std::max(square + 1 - plan::kSureSquares, 0);
      if (cost >= least ||
          ((is_feared || is_deadly[square]) && units[square] + own > kFewestUnitsForGolem))
        continue;
      least = cost;
      move[slot] = square + 1;
    }
    if (move[slot] == kKeep) continue;
    units[move[slot] - 1] += own;
    is_deadly[move[slot] - 1] |= is_feared;
  }
  return std::ranges::any_of(move, IsSquare);
}

}  // namespace

void FollowRuleOfThumb(const State& state, std::span<uint8_t> move) {
  absl::InlinedVector<Keenness, kMostSlots> stacks;
  for (size_t slot = 0; slot < state.slot_count; ++slot) {
    if (state.stacks[slot].units() > 0) stacks.push_back(KeennessOf(state, slot));
  }
  std::ranges::stable_sort(stacks, std::greater(), &Keenness::gain);
  // For the stack that may have it with the highest merit, if that is above 0.
  const auto choose = [&](Choice choice, auto merit) {
    const auto if_allowed = [&](const Keenness& stack) -> double {
      return (ChoicesFor(state, stack.slot) >> choice & 1) != 0
                 ? merit(stack, state.stacks[stack.slot])
                 : 0;
    };
    const auto best = std::ranges::max_element(stacks, {}, if_allowed);
    if (best == stacks.end() || if_allowed(*best) <= 0) return false;
    move[best->slot] = choice;
    return true;
  };
  const auto is_wand = [&](Stack stack) {
    return (*state.tables)[stack.type()].object_class == ObjectClass::kWand;
  };
  if (choose(kIdentify, [](const Keenness& keen, Stack) { return keen.draw - kWorthIdentifying; }))
    return;
  if (state.supplies.charges.high > 0 &&
      (choose(kBless,
              [&](const Keenness& keen, Stack stack) { return is_wand(stack) ? 0 : keen.gain; }) ||
       choose(kSplit,
              [](const Keenness& keen, Stack stack) {
                return stack.units() > kFewestUnitsForGolem ? keen.gain : 0;
              }) ||
       LayOut(state, stacks, move)))
    return;
  if (!choose(kDip, [](const Keenness& keen, Stack) { return keen.gain; }))
    choose(kFix, [](const Keenness& keen, Stack) { return keen.draw - keen.gain; });
}

}  // namespace polyrules::env::stash
