#include "core/analysis/batch/counter.h"

#include <algorithm>
#include <array>
#include <utility>

namespace polyrules {
namespace {

// One stack's lanes often share a cell, and then each increment waits for the one before.
constexpr size_t kStacksCountedTogether = 8;

template <size_t kTogether>
void CountCells(const PileLanes& pile, size_t stack, size_t stacks, size_t lanes,
                uint64_t* counts) {
  for (; stack + kTogether <= stacks; stack += kTogether) {
    std::array<const Cell*, kTogether> rows;
    for (size_t i = 0; i < kTogether; ++i) rows[i] = pile.cells(stack + i);
#pragma GCC unroll 2
    for (size_t lane = 0; lane < lanes; ++lane) {
      for (const Cell* const row : rows) ++counts[row[lane]];
    }
  }
  if constexpr (kTogether > 1) CountCells<kTogether / 2>(pile, stack, stacks, lanes, counts);
}

}  // namespace

BatchCounter::BatchCounter(const OutcomeTables& tables, std::span<const Tally* const> tallies,
                           size_t most_lanes)
    : tables_(tables),
      tallies_(tallies),
      histograms_(tallies.size()),
      pile_sums_(most_lanes),
      golems_(most_lanes),
      first_golems_(tables.ruleset->species.size()) {
  risen_places_.reserve(most_lanes);
  for (size_t i = 0; i < tallies.size(); ++i) {
    if (tallies[i]->per_stack()) cell_counts_.resize(tables.state.size());
    if (tallies[i]->summed == nullptr) continue;
    Sum& sum = sums_.emplace_back(Sum{i, {}, 0, std::vector<int64_t>(most_lanes)});
    for (const uint32_t state : tables.state) {
      const Item& item = tables.states[state];
      sum.of_cell.push_back(
          item.quantity == 0 ? 0 : static_cast<int32_t>(tallies[i]->summed(*tables.ruleset, item)));
    }
    for (const PileTable& pile : tables.piles) {
      for (const Cell cell : pile.cells) sum.at_start += sum.of_cell[cell];
    }
  }
}

void BatchCounter::StartBlock(size_t trials) {
  trials_ = trials;
  for (Sum& sum : sums_) std::fill_n(sum.of_trial.begin(), trials, sum.at_start);
}

void BatchCounter::CountRising(uint32_t place, size_t zap, SpeciesId species) {
  Golems& golems = golems_[place];
  if (golems.count++ == 0) risen_places_.push_back(place);
  if (zap >= golems.first_zap) return;
  golems.first_zap = zap;
  golems.first = species;
}

void BatchCounter::CountPile(const PileTable& pile, const PileLanes& lanes,
                             std::span<const uint32_t> places) {
  if (!cell_counts_.empty()) {
    for (const Cell cell : pile.cells) cell_counts_[cell] += trials_ - places.size();
    CountCells<kStacksCountedTogether>(lanes, 0, pile.cells.size(), places.size(),
                                       cell_counts_.data());
  }
  if (places.empty()) return;
  for (Sum& sum : sums_) AddUp(sum, pile, lanes, places);
}

void BatchCounter::AddUp(Sum& sum, const PileTable& pile, const PileLanes& lanes,
                         std::span<const uint32_t> places) {
  const int32_t* const of_cell = sum.of_cell.data();
  int64_t* const sums = pile_sums_.data();
  std::fill_n(sums, places.size(), 0);
  int64_t at_start = 0;
  for (size_t stack = 0; stack < pile.cells.size(); ++stack) {
    at_start += of_cell[pile.cells[stack]];
    const Cell* const cells = lanes.cells(stack);
#pragma GCC unroll 8
    for (size_t i = 0; i < places.size(); ++i) sums[i] += of_cell[cells[i]];
  }
  for (size_t i = 0; i < places.size(); ++i) sum.of_trial[places[i]] += sums[i] - at_start;
}

void BatchCounter::FinishBlock() {
  for (const uint32_t place : risen_places_) {
    const Golems golems = std::exchange(golems_[place], {});
    ++first_golems_[Index(golems.first)];
    golem_counts_.Add(golems.count);
  }
  first_golems_[Index(SpeciesId::kNone)] += trials_ - risen_places_.size();
  golem_counts_.Add(0, trials_ - risen_places_.size());
  risen_places_.clear();
  for (const Sum& sum : sums_) {
    for (size_t place = 0; place < trials_; ++place) {
      histograms_[sum.tally].Add(sum.of_trial[place]);
    }
  }
}

std::vector<Histogram> BatchCounter::TakeCounts() {
  const Ruleset& ruleset = *tables_.ruleset;
  for (size_t i = 0; i < tallies_.size(); ++i) {
    const Tally& tally = *tallies_[i];
    if (tally.fact == Fact::kGolems) histograms_[i] = golem_counts_;
    for (size_t species = 0; tally.fact == Fact::kGolem && species < first_golems_.size();
         ++species) {
      histograms_[i].Add(GolemValue(ruleset, static_cast<SpeciesId>(species)),
                         first_golems_[species]);
    }
    for (Cell cell = 0; tally.per_stack() && cell < cell_counts_.size(); ++cell) {
      const Item& item = tables_.StateOf(cell);
      if (cell_counts_[cell] > 0 && item.quantity > 0) {
        histograms_[i].Add(tally.of_stack(ruleset, item), cell_counts_[cell]);
      }
    }
  }
  golem_counts_ = {};
  std::ranges::fill(first_golems_, 0);
  std::ranges::fill(cell_counts_, 0);
  return std::exchange(histograms_, std::vector<Histogram>(tallies_.size()));
}

}  // namespace polyrules
