#include "core/env/stash/moves.h"

#include <algorithm>
#include <utility>

#include "core/analysis/plan/inventory.h"

namespace polyrules::env::stash {
namespace {

bool HasEmptySlot(const State& state) { return std::ranges::count(state.slots(), Stack{}) > 0; }

// The stack has already become what the outcome says, unless a golem has eaten it since.
void Remember(State& state, size_t slot, Stack before, Stack outcome) {
  const bool is_gone = state.stacks[slot].units() == 0;
  state.originals[slot] =
      is_gone ? ObjectId::kNone : OriginalAfter(before, state.originals[slot], outcome);
  if (IsChange(outcome)) state.lineages[slot] = state.appraisal.magical[slot];
}

bool Use(State& state, size_t slot, uint8_t choice, Hits& hits, Dice& dice) {
  if ((ChoicesFor(state, slot) >> choice & 1) == 0) return false;
  Stack& stack = state.stacks[slot];
  if (choice == kBless) {
    Bless(state, slot);
  } else if (choice == kIdentify) {
    --state.supplies.identifications;
    state.Identify(stack.type());
  } else if (choice == kSplit) {
    Split(state, slot);
  } else if (choice == kDip && !(*state.tables)[stack.type()].can_be_dipped) {
    // That it never changes gives it away.
    state.Identify(stack.type());
  } else if (choice == kDip) {
    --state.supplies.potions;
    const Stack outcome = hits.OfDip(state, slot, dice).WithBuc(stack.buc());
    Remember(state, slot, std::exchange(stack, stack.After(outcome)), outcome);
  } else {
    --state.supplies.fixes;
    state.originals[slot] = ObjectId::kNone;
  }
  return true;
}

void ZapLine(State& state, Move squares, Hits& hits, Dice& dice) {
  Range& charges = state.supplies.charges;
  if (dice.Happens(OddsOfEmpty(charges))) {
    charges = {};
    return;
  }
  charges = AfterZap(charges);
  Outcomes outcomes;
  hits.OfZap(state, squares, outcomes, dice);
  const std::array<Stack, kMostSlots> before = state.stacks;
  const ZapResult result =
      Zap({squares, outcomes, state.luck}, state.tables->ruleset(), state.slots(), dice);
  for (size_t slot = 0; slot < state.slot_count; ++slot) {
    if (result.Hit(squares[slot])) Remember(state, slot, before[slot], outcomes[slot]);
  }
  for (const Material seed : result.golems) {
    if (seed != Material::kNone && !state.dead)
      state.dead = dice.Happens(Chance(state.risks.by_material[Index(seed)], kSureDeath));
  }
}

bool CanGoOn(const State& state) {
  const Supplies& supplies = state.supplies;
  for (size_t slot = 0; slot < state.slot_count; ++slot) {
    if (state.stacks[slot].units() > 0 && (supplies.charges.high > 0 || supplies.potions > 0 ||
                                           (supplies.fixes > 0 && state.IsHazy(slot))))
      return true;
  }
  return false;
}

}  // namespace

uint32_t ChoicesFor(const State& state, size_t slot) {
  constexpr uint32_t kAllSquares = ((1U << kSquares) - 1) << 1;
  const Stack stack = state.stacks[slot];
  const Supplies& supplies = state.supplies;
  if (stack.units() == 0) return 1U << kKeep;
  const bool is_known = state.Knows(stack.type());
  const auto bit = [](Choice choice, bool one, bool other) {
    return (static_cast<uint32_t>(one) & static_cast<uint32_t>(other)) << choice;
  };
  return 1U << kKeep | (supplies.charges.high > 0 ? kAllSquares : 0) |
         bit(kBless, supplies.holy_water > 0, stack.buc() != Buc::kBlessed) |
         bit(kIdentify, supplies.identifications > 0, !is_known) |
         bit(kSplit, stack.units() > 1, HasEmptySlot(state)) |
         bit(kDip, supplies.potions > 0, !is_known || (*state.tables)[stack.type()].can_be_dipped) |
         bit(kFix, supplies.fixes > 0, state.IsHazy(slot));
}

void SampledHits::OfZap(const State& state, Move /*squares*/, Outcomes& outcomes, Dice& dice) {
  DrawOutcomes(state.tables->stacks(), state.slots(), outcomes, dice);
}

Stack SampledHits::OfDip(const State& state, size_t slot, Dice& dice) {
  for (;;) {
    const Stack outcome =
        state.tables->stacks().Draw(StackTable::ForDip(state.stacks[slot]), *dice.Words(1));
    if (IsChange(outcome)) return outcome;
  }
}

void Bless(State& state, size_t slot) {
  --state.supplies.holy_water;
  Stack& stack = state.stacks[slot];
  stack = stack.WithBuc(plan::AfterHolyWater(stack.buc(), 1));
}

void Split(State& state, size_t slot) {
  const size_t empty = std::ranges::find(state.slots(), Stack{}) - state.slots().begin();
  const Stack whole = state.stacks[slot];
  state.stacks[empty] = whole.WithUnits(whole.units() / 2);
  state.stacks[slot] = whole.WithUnits(whole.units() - whole.units() / 2);
  state.originals[empty] = state.originals[slot];
  state.lineages[empty] = state.lineages[slot];
}

ObjectId OriginalAfter(Stack before, ObjectId original, Stack outcome) {
  if (!IsChange(outcome)) return before.After(outcome).units() > 0 ? original : ObjectId::kNone;
  const ObjectId first = original == ObjectId::kNone ? before.type() : original;
  return outcome.Has(Stack::kHazy) && outcome.type() != first ? first : ObjectId::kNone;
}

int PayUp(State& state) {
  const int value = state.dead ? -state.stake : state.TrueValue();
  return value - std::exchange(state.paid, value);
}

StepResult Play(State& state, Move move, Hits& hits, Dice& dice) {
  // A slot that a split fills has no choice in that same move.
  std::array<uint8_t, kMostSlots> choices{};
  bool lays = false;
  bool uses = false;
  for (size_t slot = 0; slot < state.slot_count; ++slot) {
    choices[slot] = state.stacks[slot].units() > 0 ? move[slot] : uint8_t{kKeep};
    lays |= IsSquare(choices[slot]);
    uses |= choices[slot] >= kBless;
  }
  bool has_acted = false;
  for (size_t slot = 0; uses && slot < state.slot_count; ++slot) {
    if (choices[slot] >= kBless) has_acted |= Use(state, slot, choices[slot], hits, dice);
  }
  if (lays && state.supplies.charges.high > 0) {
    has_acted = true;
    ZapLine(state, {choices.data(), state.slot_count}, hits, dice);
  }
  if (has_acted) state.Appraise();
  if (state.dead || !has_acted || !CanGoOn(state)) return {PayUp(state), true};
  return {state.appraisal.total - std::exchange(state.paid, state.appraisal.total), false};
}

}  // namespace polyrules::env::stash
