#include "core/env/stash/state.h"

#include <algorithm>

#include "core/env/spaces.h"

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
    if (state.Knows(other) || (weight == 0 && total > 0)) continue;
    drawn = other;
    if ((left -= weight) <= 0) break;
  }
  return drawn;
}

}  // namespace

int State::Claim(Stack stack, std::array<int, kMostWants>& held) const {
  int value = (*tables)[stack.type()].price * stack.units();
  if (!wanted[Index(stack.type())]) return value;
  for (size_t i = 0; i < want_count; ++i) {
    if (wants[i].type != stack.type()) continue;
    const int units = std::min(stack.units(), wants[i].count - held[i]);
    held[i] += units;
    value += units * wants[i].value;
  }
  return value;
}

void State::Forget() {
  hidden = tables->types_with_guises();
  masses = tables->masses();
}

void State::ClearWants() {
  want_count = 0;
  wanted.reset();
  hidden_wants = {};
}

void State::AddWant(Want want) {
  wanted[Index(want.type)] = true;
  hidden_wants[(*tables)[want.type].guise] |= (Knows(want.type) ? 0 : 1) << want_count;
  wants[want_count++] = want;
}

void State::Identify(ObjectId type) {
  if (Knows(type)) return;
  const uint8_t guise = (*tables)[type].guise;
  hidden[Index(type)] = false;
  tables->Weigh(type, -1, masses[guise]);
  if (wanted[Index(type)])
    hidden_wants[guise] &= ~(1 << (std::ranges::find(wants, type, &Want::type) - wants.begin()));
}

void State::Appraise() {
  appraisal.held = {};
  uint32_t unknown = 0;
  uint32_t claiming = 0;
  for (size_t slot = 0; slot < slot_count; ++slot) {
    const Stack stack = stacks[slot];
    const Tables::Type& type = (*tables)[stack.type()];
    unknown |= static_cast<uint32_t>(hidden[Index(stack.type())]) << slot;
    claiming |= static_cast<uint32_t>(wanted[Index(stack.type())]) << slot;
    appraisal.magical[slot] = static_cast<int>(type.is_magical) * kSurely;
    appraisal.values[slot] = type.price * stack.units();
  }
  appraisal.unknown = unknown;
  ForEachBit(claiming & ~unknown, [&](size_t slot) {
    if (!IsHazy(slot)) appraisal.values[slot] = Claim(stacks[slot], appraisal.held);
  });
  ForEachBit(unknown, [&](size_t slot) {
    const int units = stacks[slot].units();
    const uint8_t guise = (*tables)[stacks[slot].type()].guise;
    const Lineage lineage = lineages[slot];
    const Mass& mass = masses[guise];
    const float share = 1 / std::max(WeightFor(lineage, mass.all), 1.0F);
    float sum = WeightFor(lineage, mass.price) * static_cast<float>(units);
    ForEachBit(hidden_wants[guise], [&](size_t i) {
      sum += WeightFor(lineage, (*tables)[wants[i].type].weights) *
             static_cast<float>(wants[i].value * std::min<int>(units, wants[i].count));
    });
    appraisal.magical[slot] = Rounded(WeightFor(lineage, mass.magical) * share * kSurely);
    appraisal.values[slot] = Rounded(sum * share);
  });
  int total = 0;
  for (size_t slot = 0; slot < kMostSlots; ++slot)
    total += appraisal.values[slot] &= IsHazy(slot) ? 0 : ~0;
  appraisal.total = total;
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
