#include "core/analysis/batch/stack_counter.h"

#include <algorithm>
#include <utility>

namespace polyrules {
namespace {

constexpr uint32_t kFewUnits = 32;

}  // namespace

StackCounter::StackCounter(const OutcomeTables& tables, std::span<const Tally* const> tallies)
    : tables_(tables), tallies_(tallies), unreached_(tables.piles.size()) {
  const auto is_asked = [&](Fact fact) {
    return std::ranges::any_of(
        tallies, [&](const Tally* tally) { return tally->per_stack() && tally->fact == fact; });
  };
  if (is_asked(Fact::kOfUnits)) {
    few_units_.emplace(tables.packing.units(), 1, kFewUnits + 1);
    any_units_.emplace(tables.packing.units(), 1, tables.most_units + 1);
  }
  if (!is_asked(Fact::kOfKind)) return;
  any_kinds_ = &CounterOf(RealKinds(tables.kinds.size()));
  for (const PileTable& pile : tables.piles) {
    std::vector<LaneCounter*>& counters = of_stack_.emplace_back();
    for (const StackTable& stack : pile.stacks) {
      const bool are_few = stack.kinds.high - stack.kinds.low <= LaneCounter::kFewValues;
      counters.push_back(are_few ? &CounterOf(stack.kinds) : any_kinds_);
    }
  }
}

LaneCounter& StackCounter::CounterOf(KindRange kinds) {
  return kinds_.try_emplace(kinds, tables_.packing.kind(), kinds.low, kinds.high).first->second;
}

void StackCounter::Add(size_t pile, const PileLanes& stacks, size_t lanes, bool is_reached) {
  const std::vector<StackTable>& tables = tables_.piles[pile].stacks;
  for (size_t i = 0; i < tables.size(); ++i) {
    if (any_kinds_ != nullptr)
      (is_reached ? of_stack_[pile][i] : any_kinds_)->Add(stacks.stacks(i), lanes);
    if (few_units_)
      (tables[i].most_units <= kFewUnits ? *few_units_ : *any_units_).Add(stacks.stacks(i), lanes);
  }
}

void StackCounter::Drain(std::vector<Histogram>& histograms) {
  const auto add = [&](Fact fact, const Item& item, uint64_t count) {
    for (size_t i = 0; i < tallies_.size(); ++i) {
      const Tally& tally = *tallies_[i];
      if (!tally.per_stack() || tally.fact != fact) continue;
      const int64_t value = tally.of_stack(*tables_.ruleset, item);
      if (value != kNoValue) histograms[i].Add(value, count);
    }
  };
  const auto add_kind = [&](Kind kind, uint64_t count) {
    add(Fact::kOfKind, tables_.kinds[kind], count);
  };
  const auto add_units = [&](uint32_t units, uint64_t count) {
    add(Fact::kOfUnits, {.quantity = static_cast<int32_t>(units)}, count);
  };
  for (auto& [range, counter] : kinds_) counter.Drain(add_kind);
  if (few_units_) few_units_->Drain(add_units);
  if (any_units_) any_units_->Drain(add_units);
  for (size_t pile = 0; pile < unreached_.size(); ++pile) {
    const uint64_t trials = std::exchange(unreached_[pile], 0);
    if (trials == 0) continue;
    for (const StackTable& stack : tables_.piles[pile].stacks) {
      const PackedStack start = tables_.starts[stack.first_start];
      if (start == kGone) continue;
      add_kind(tables_.packing.kind().Of(start), trials);
      add_units(tables_.packing.units().Of(start), trials);
    }
  }
}

}  // namespace polyrules
