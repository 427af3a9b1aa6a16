#include "core/env/stash/state.h"

#include <algorithm>

namespace polyrules::env::stash {
namespace {

int Rounded(float number) { return static_cast<int>(2 * number + 1) / 2; }

ObjectId DrawLike(ObjectId type, Lineage lineage, const State& state, Dice& dice) {
  constexpr int kSlices = 1 << 24;
  const Tables& tables = *state.tables;
  const uint8_t guise = tables[type].guise;
  const float total = WeightFor(lineage, state.masses[guise].all);
  float left = total * static_cast<float>(dice.Between(1, kSlices)) / kSlices;
  ObjectId drawn{};
  for (const ObjectId other : tables.guises()[guise].types) {
    const float weight = WeightFor(lineage, tables[other].weights);
    // A user's stack may be of types that the game never makes so.
    if (state.identified[Index(other)] || (weight == 0 && total > 0)) continue;
    drawn = other;
    if ((left -= weight) <= 0) break;
  }
  return drawn;
}

}  // namespace

int State::Claim(Stack stack, std::array<int, kMostWants>& held) const {
  int value = (*tables)[stack.type()].price * stack.units();
  for (size_t i = 0; i < want_count; ++i) {
    if (wants[i].type != stack.type()) continue;
    const int units = std::min(stack.units(), wants[i].count - held[i]);
    held[i] += units;
    value += units * wants[i].value;
  }
  return value;
}

void State::Identify(ObjectId type) {
  if (Knows(type)) return;
  identified[Index(type)] = true;
  tables->Weigh(type, -1, masses[(*tables)[type].guise]);
}

void State::Appraise() {
  appraisal = {};
  // The guise of each want that an unidentified stack could be.
  std::array<uint8_t, kMostWants> guises;
  for (size_t i = 0; i < want_count; ++i)
    guises[i] = Knows(wants[i].type) ? Tables::kNoGuise : (*tables)[wants[i].type].guise;
  for (size_t slot = 0; slot < slot_count; ++slot) {
    const Stack stack = stacks[slot];
    const Tables::Type& type = (*tables)[stack.type()];
    if (Knows(stack.type())) {
      appraisal.magical[slot] = type.is_magical ? kSurely : 0;
      if (!IsHazy(slot)) appraisal.values[slot] = Claim(stack, appraisal.held);
    } else {
      appraisal.unknown |= 1U << slot;
      const Lineage lineage = lineages[slot];
      const Mass& mass = masses[type.guise];
      const float share = 1 / std::max(WeightFor(lineage, mass.all), 1.0F);
      float sum = WeightFor(lineage, mass.price) * static_cast<float>(stack.units());
      for (size_t i = 0; i < want_count; ++i) {
        if (guises[i] != type.guise) continue;
        sum += WeightFor(lineage, (*tables)[wants[i].type].weights) *
               static_cast<float>(wants[i].value * std::min<int>(stack.units(), wants[i].count));
      }
      appraisal.magical[slot] = Rounded(WeightFor(lineage, mass.magical) * share * kSurely);
      if (!IsHazy(slot)) appraisal.values[slot] = Rounded(sum * share);
    }
    appraisal.total += appraisal.values[slot];
  }
}

int State::TrueValue() const {
  std::array<int, kMostWants> held{};
  int value = 0;
  for (size_t slot = 0; slot < slot_count; ++slot)
    value += IsHazy(slot) ? 0 : Claim(stacks[slot], held);
  return value;
}

void State::Redraw(Dice& dice) {
  for (size_t slot = 0; slot < slot_count; ++slot) {
    Stack& stack = stacks[slot];
    if (IsUnknown(slot)) {
      stack = tables->stacks().Pack(DrawLike(stack.type(), lineages[slot], *this, dice),
                                    stack.buc(), stack.units());
    }
    if (!Knows(originals[slot]))
      originals[slot] = DrawLike(originals[slot], kNeverChanged, *this, dice);
  }
}

}  // namespace polyrules::env::stash
