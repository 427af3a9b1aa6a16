#include "core/analysis/batch/trial_counter.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace polyrules {
namespace {

constexpr size_t kFlagsPerWord = 32;

}  // namespace

TrialCounter::TrialCounter(const OutcomeTables& tables, std::span<const Tally* const> tallies,
                           size_t most_lanes)
    : tables_(tables),
      tallies_(tallies),
      totals_(0, 0),
      pile_sums_(0, 0),
      met_(1, most_lanes),
      holds_(1, most_lanes),
      golems_(most_lanes),
      first_golems_(tables.ruleset->species.size()) {
  risen_places_.reserve(most_lanes);
  uint32_t stacks = 0;
  for (const PileTable& pile : tables.piles) stacks += pile.stacks.size();
  for (size_t i = 0; i < tallies.size(); ++i) {
    const Tally& tally = *tallies[i];
    if (tally.goal != nullptr) {
      counted_.push_back({i, LaneCounter({}, 0, 2), std::nullopt, ConditionsOf(*tally.goal)});
    } else if (tally.summed != nullptr) {
      const uint32_t most = tally.fact == Fact::kOfUnits ? tables.most_units : stacks;
      counted_.push_back({i, LaneCounter({}, 0, most + 1), AddSum(tally)});
    }
  }
  totals_ = LaneRows(sums_.size(), most_lanes);
  pile_sums_ = LaneRows(sums_.size(), most_lanes);
  for (size_t i = 0; i < sums_.size(); ++i) {
    flagged_.push_back({1U << i % kFlagsPerWord, sums_[i].of_units, pile_sums_[i]});
  }
}

size_t TrialCounter::AddSum(bool of_units, const std::function<bool(const Item&)>& counts) {
  const size_t index = sums_.size();
  if (index % kFlagsPerWord == 0) flags_.emplace_back(tables_.kinds.size() + kTableSlack);
  for (Kind kind = kFirstRealKind; kind < tables_.kinds.size(); ++kind) {
    if (counts(tables_.kinds[kind])) flags_.back()[kind] |= 1U << index % kFlagsPerWord;
  }
  Sum& sum = sums_.emplace_back(Sum{of_units});
  for (const PileTable& pile : tables_.piles) {
    uint32_t& at_start = sum.of_known_pile.emplace_back();
    if (!pile.is_known) continue;
    for (const StackTable& stack : pile.stacks) {
      const PackedStack start = tables_.starts[stack.first_start];
      if (start == kGone || !counts(tables_.KindOf(start))) continue;
      at_start += of_units ? tables_.packing.units().Of(start) : 1;
    }
  }
  return index;
}

size_t TrialCounter::AddSum(const Tally& tally) {
  return AddSum(tally.fact == Fact::kOfUnits,
                [&](const Item& unit) { return tally.summed(*tables_.ruleset, unit) != 0; });
}

std::vector<TrialCounter::Condition> TrialCounter::ConditionsOf(const Goal& goal) {
  std::vector<Condition> conditions;
  for (const WantedItems& wanted : goal.items) {
    const auto matches = [&](const Item& unit) { return wanted.Matches(*tables_.ruleset, unit); };
    conditions.push_back(
        {AddSum(/*of_units=*/true, matches), {.ranges = {{wanted.units, INT64_MAX}}}});
  }
  for (const WantedValue& wanted : goal.values) {
    conditions.push_back({.wanted = wanted});
    if (wanted.tally->summed != nullptr) conditions.back().sum = AddSum(*wanted.tally);
  }
  return conditions;
}

void TrialCounter::StartBlock(size_t trials) {
  trials_ = trials;
  for (size_t i = 0; i < sums_.size(); ++i) {
    const std::vector<uint32_t>& of_pile = sums_[i].of_known_pile;
    std::fill_n(totals_[i], trials, std::reduce(of_pile.begin(), of_pile.end()));
  }
}

void TrialCounter::AddPile(size_t pile, const PileLanes& stacks, std::span<const uint32_t> places,
                           bool is_reached) {
  const size_t lanes = places.size();
  const bool is_whole_block = lanes == trials_;
  for (size_t i = 0; i < sums_.size(); ++i)
    std::fill_n(pile_sums_[i], lanes, -sums_[i].of_known_pile[pile]);
  const KindRange any = RealKinds(tables_.kinds.size());
  const std::vector<StackTable>& tables = tables_.piles[pile].stacks;
  for (size_t word = 0; word < flags_.size(); ++word) {
    const size_t first = word * kFlagsPerWord;
    const auto sums =
        std::span(flagged_).subspan(first, std::min(kFlagsPerWord, sums_.size() - first));
    for (size_t i = 0; i < tables.size(); ++i) {
      AddToSums(tables_.packing, flags_[word].data(), is_reached ? tables[i].kinds : any,
                stacks.stacks(i), lanes, sums);
    }
  }
  for (size_t i = 0; i < sums_.size(); ++i) {
    uint32_t* const totals = totals_[i];
    const uint32_t* const sums = pile_sums_[i];
    if (is_whole_block) {
      std::transform(totals, totals + lanes, sums, totals, std::plus());
    } else {
      for (size_t lane = 0; lane < lanes; ++lane) totals[places[lane]] += sums[lane];
    }
  }
}

void TrialCounter::Require(const Condition& condition, uint32_t* met) {
  const WantedValue& wanted = condition.wanted;
  const size_t trials = trials_;
  uint32_t* const holds = holds_[0];
  if (condition.sum) {
    const uint32_t* const totals = totals_[*condition.sum];
    std::fill_n(holds, trials, wanted.negated ? 1 : 0);
    for (const Range64 range : wanted.ranges) {
      if (range.high < 0 || range.low > INT32_MAX) continue;
      const auto low = static_cast<int32_t>(std::max<int64_t>(range.low, 0));
      const auto high = static_cast<int32_t>(std::min<int64_t>(range.high, INT32_MAX));
      const uint32_t within = wanted.negated ? 0 : 1;
      for (size_t place = 0; place < trials; ++place) {
        const auto total = static_cast<int32_t>(totals[place]);
        holds[place] = (low <= total) & (total <= high) ? within : holds[place];
      }
    }
  } else {
    const auto holds_of = [&](const Golems& golems) {
      return wanted.Accepts(wanted.tally->fact == Fact::kGolem
                                ? GolemValue(*tables_.ruleset, golems.first)
                                : golems.count)
                 ? 1U
                 : 0U;
    };
    std::fill_n(holds, trials, holds_of({}));
    for (const uint32_t place : risen_places_) holds[place] = holds_of(golems_[place]);
  }
  std::transform(met, met + trials, holds, met, std::bit_and());
}

void TrialCounter::FinishBlock() {
  for (Counted& counted : counted_) {
    if (!counted.sum) std::fill_n(met_[0], trials_, 1);
    for (const Condition& condition : counted.conditions) Require(condition, met_[0]);
    counted.counter.Add(counted.sum ? totals_[*counted.sum] : met_[0], trials_);
  }
  for (const uint32_t place : risen_places_) {
    const Golems golems = std::exchange(golems_[place], {});
    ++first_golems_[Index(golems.first)];
    golem_counts_.Add(golems.count);
  }
  first_golems_[Index(SpeciesId::kNone)] += trials_ - risen_places_.size();
  golem_counts_.Add(0, trials_ - risen_places_.size());
  risen_places_.clear();
}

void TrialCounter::Drain(std::vector<Histogram>& histograms) {
  for (Counted& counted : counted_) {
    counted.counter.Drain(
        [&](uint32_t value, uint64_t count) { histograms[counted.tally].Add(value, count); });
  }
  for (size_t i = 0; i < tallies_.size(); ++i) {
    if (tallies_[i]->fact == Fact::kGolems) histograms[i] = golem_counts_;
    if (tallies_[i]->fact != Fact::kGolem) continue;
    for (size_t species = 0; species < first_golems_.size(); ++species) {
      histograms[i].Add(GolemValue(*tables_.ruleset, static_cast<SpeciesId>(species)),
                        first_golems_[species]);
    }
  }
  golem_counts_ = {};
  std::ranges::fill(first_golems_, 0);
}

}  // namespace polyrules
