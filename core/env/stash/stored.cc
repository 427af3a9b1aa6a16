#include "core/env/stash/stored.h"

#include <algorithm>
#include <utility>

// The stacks are the hero's, and a stack's id is its slot, from 1. The numbers are, in
// order: the least and most charges, holy water, identifications, potions, fixes, the stake, what
// has been paid, whether the hero is dead, and Luck; the risk of each material; each slot's
// original type and lineage; the number of wants, and each one's type, value and count; and the
// identified types.

namespace polyrules::env::stash {
namespace {

class NumberReader {
 public:
  explicit NumberReader(std::span<const int32_t> numbers) : numbers_(numbers) {}

  // `low` after a fault.
  int Next(int low, int high) {
    ok_ = ok_ && !numbers_.empty() && numbers_.front() >= low && numbers_.front() <= high;
    return ok_ ? std::exchange(numbers_, numbers_.subspan(1)).front() : low;
  }
  ObjectId NextType(const Tables& tables, bool may_be_none) {
    const auto type =
        static_cast<ObjectId>(Next(0, static_cast<int>(tables.ruleset().objects.size()) - 1));
    ok_ = ok_ && (tables.stacks().IsFodder(type) || (may_be_none && type == ObjectId::kNone));
    return type;
  }

  bool ok() const { return ok_; }
  bool has_more() const { return ok_ && !numbers_.empty(); }

 private:
  std::span<const int32_t> numbers_;
  bool ok_ = true;
};

}  // namespace

StoredEpisode Store(const State& state, World world) {
  StoreStacks(state.slots(), world);
  const Supplies& supplies = state.supplies;
  std::vector<int32_t> numbers = {
      supplies.charges.low, supplies.charges.high, supplies.holy_water, supplies.identifications,
      supplies.potions,     supplies.fixes,        state.stake,         state.paid,
      state.dead ? 1 : 0};
  numbers.push_back(state.luck);
  std::ranges::copy(state.risks.by_material, std::back_inserter(numbers));
  for (size_t slot = 0; slot < state.slot_count; ++slot)
    numbers.insert(numbers.end(), {static_cast<int>(state.originals[slot]), state.lineages[slot]});
  numbers.push_back(static_cast<int32_t>(state.want_count));
  for (const Want& want : state.wish_list())
    numbers.insert(numbers.end(), {static_cast<int>(want.type), want.value, want.count});
  for (size_t type = 0; type < state.hidden.size() && !state.masses.empty(); ++type) {
    if (state.tables->types_with_guises()[type] && !state.hidden[type])
      numbers.push_back(static_cast<int32_t>(type));
  }
  return {std::move(world), std::move(numbers)};
}

bool Load(const StoredEpisode& stored, size_t most_wants, State& state) {
  constexpr int kMostPaid = kMostSlots * kMostUnits * 2 * kDearestWant;
  const Tables& tables = *state.tables;
  if (!LoadStacks(stored.world, tables.stacks(), state.slots())) return false;
  NumberReader read(stored.numbers);
  Supplies& supplies = state.supplies;
  supplies.charges.low = read.Next(0, kMostSupplies);
  supplies.charges.high = read.Next(supplies.charges.low, kMostSupplies);
  for (int* supply :
       {&supplies.holy_water, &supplies.identifications, &supplies.potions, &supplies.fixes})
    *supply = read.Next(0, kMostSupplies);
  state.stake = read.Next(0, kHighestValue);
  state.paid = read.Next(-kHighestValue, kMostPaid);
  state.dead = read.Next(0, 1) != 0;
  state.luck = read.Next(-kWidestLuck, kWidestLuck);
  for (int16_t& risk : state.risks.by_material)
    risk = static_cast<int16_t>(read.Next(0, kSureDeath));
  state.risks.AverageOverGuises(tables);
  for (size_t slot = 0; slot < state.slot_count; ++slot) {
    state.originals[slot] = read.NextType(tables, /*may_be_none=*/true);
    state.lineages[slot] = read.Next(0, kNeverChanged);
    if ((state.lineages[slot] > kSurely && state.lineages[slot] != kNeverChanged) ||
        (state.IsHazy(slot) &&
         (state.stacks[slot].units() == 0 || !tables.ruleset().items.changes_are_temporary)))
      return false;
  }
  for (int count = read.Next(0, static_cast<int>(most_wants)); count > 0; --count) {
    const ObjectId type = read.NextType(tables, /*may_be_none=*/false);
    if (state.wanted[Index(type)]) return false;
    state.AddWant({type, static_cast<int16_t>(read.Next(1, kDearestWant)),
                   static_cast<int16_t>(read.Next(1, kMostUnits))});
  }
  while (read.has_more()) state.Identify(read.NextType(tables, /*may_be_none=*/false));
  if (read.ok()) state.Appraise();
  return read.ok();
}

}  // namespace polyrules::env::stash
