#include "core/env/stash/moves.h"

#include <algorithm>
#include <utility>

#include "core/analysis/plan/inventory.h"

namespace polyrules::env::stash {
namespace {

constexpr uint32_t Bit(Choice choice, bool is_set) {
  return static_cast<uint32_t>(is_set) << choice;
}

// These two have no branches, since none could be predicted.
uint32_t ChoicesBySupplies(const State& state) {
  constexpr uint32_t kAllSquares = ((1U << kSquares) - 1) << 1;
  const Supplies& supplies = state.supplies;
  size_t stacks = 0;
  for (const Stack stack : state.stacks) stacks += static_cast<size_t>(stack != Stack{});
  return static_cast<uint32_t>(supplies.charges.high > 0) * kAllSquares |
         Bit(kBless, supplies.holy_water > 0) | Bit(kIdentify, supplies.identifications > 0) |
         Bit(kSplit, stacks < state.slot_count) | Bit(kDip, supplies.potions > 0) |
         Bit(kFix, supplies.fixes > 0);
}

uint32_t ChoicesByStack(const State& state, size_t slot) {
  const Stack stack = state.stacks[slot];
  const bool is_unknown = !state.Knows(stack.type());
  const uint32_t choices =
      ((1U << kBless) - 1) | Bit(kBless, stack.buc() != Buc::kBlessed) |
      Bit(kIdentify, is_unknown) | Bit(kSplit, stack.units() > 1) | Bit(kDip, is_unknown) |
      Bit(kDip, (*state.tables)[stack.type()].can_be_dipped) | Bit(kFix, state.IsHazy(slot));
  return choices & -static_cast<uint32_t>(stack != Stack{});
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
    state.originals[slot] = OriginalAfter(stack, state.originals[slot], outcome);
    state.lineages[slot] = state.appraisal.magical[slot];
    stack = stack.After(outcome);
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
    const auto changed = static_cast<Lineage>(-(static_cast<int>(result.Hit(squares[slot])) &
                                                static_cast<int>(IsChange(outcomes[slot]))));
    state.lineages[slot] ^= (state.lineages[slot] ^ state.appraisal.magical[slot]) & changed;
  }
  for (size_t slot = 0;
       state.tables->ruleset().items.changes_are_temporary && slot < state.slot_count; ++slot) {
    // A golem may have eaten what the outcome left.
    if (state.stacks[slot] == Stack{}) {
      state.originals[slot] = ObjectId::kNone;
    } else if (result.Hit(squares[slot])) {
      state.originals[slot] = OriginalAfter(before[slot], state.originals[slot], outcomes[slot]);
    }
  }
  if (result.golems == Golems{}) return;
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
  return 1U << kKeep | (ChoicesBySupplies(state) & ChoicesByStack(state, slot));
}

void WriteMask(const State& state, MaskWriter& mask) {
  const uint32_t by_supplies = ChoicesBySupplies(state);
  std::array<uint16_t, kMostSlots> choices;
  for (size_t slot = 0; slot < state.slot_count; ++slot)
    choices[slot] = 1U << kKeep | (by_supplies & ChoicesByStack(state, slot));
  mask.PutAll({choices.data(), state.slot_count}, kChoices);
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

int WorthIfFixed(const State& state, size_t slot) {
  if (!state.IsHazy(slot)) return state.appraisal.values[slot];
  State fixed = state;
  fixed.originals[slot] = ObjectId::kNone;
  fixed.Appraise();
  return fixed.appraisal.total - state.appraisal.total;
}

int PayUp(State& state) {
  const int value = state.dead ? -state.stake : state.TrueValue();
  return value - std::exchange(state.paid, value);
}

StepResult Play(State& state, Move move, Hits& hits, Dice& dice) {
  // Only what the mask allowed is tried, so a slot that a split fills has no choice in that move.
  std::array<uint8_t, kMostSlots> choices{};
  const uint32_t by_supplies = ChoicesBySupplies(state);
  bool lays = false;
  uint32_t users = 0;
  for (size_t slot = 0; slot < state.slot_count; ++slot) {
    const uint32_t is_allowed = (by_supplies & ChoicesByStack(state, slot)) >> move[slot] & 1;
    choices[slot] = move[slot] * is_allowed;
    lays |= IsSquare(choices[slot]);
    users |= static_cast<uint32_t>(choices[slot] >= kBless) << slot;
  }
  bool has_acted = false;
  ForEachBit(users, [&](size_t slot) { has_acted |= Use(state, slot, choices[slot], hits, dice); });
  if (lays) {
    has_acted = true;
    ZapLine(state, {choices.data(), state.slot_count}, hits, dice);
  }
  if (has_acted) state.Appraise();
  if (state.dead || !has_acted || !CanGoOn(state)) return {PayUp(state), true};
  return {state.appraisal.total - std::exchange(state.paid, state.appraisal.total), false};
}

}  // namespace polyrules::env::stash
