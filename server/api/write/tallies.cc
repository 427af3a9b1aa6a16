#include "server/api/write/tallies.h"

#include <algorithm>
#include <map>
#include <utility>

namespace polyrules::api {
namespace {

using Numbers = google::protobuf::RepeatedField<uint64_t>;

template <typename Entry>
void WriteValue(const Ruleset& ruleset, const Tally& tally, int64_t value, Entry& out) {
  constexpr int kStrength18 = 18;
  out.set_value(Spell(tally, ruleset, value));
  v1::TypedValue& typed = *out.mutable_typed();
  if (value == kNoValue) return;
  typed.set_rank(value);
  if (tally.kind == ValueKind::kTruth) {
    typed.set_truth(value != 0);
  } else if (tally.kind == ValueKind::kNumber) {
    typed.set_number(value);
  } else if (tally.kind != ValueKind::kStrength) {
    if (tally.kind != ValueKind::kSpecies || value != 0) typed.set_name(out.value());
  } else if (value > kStrength18 && value <= kStrength18Full) {
    typed.set_exceptional_strength(value - kStrength18);
  } else {
    typed.set_number(value <= kStrength18 ? value : value - kStrength18Full + kStrength18);
  }
}

void WriteIntervals(v1::SimulateResponse& reply) {
  for (v1::Tally& tally : *reply.mutable_tallies()) {
    for (v1::Bin& bin : *tally.mutable_bins()) {
      if (const std::optional<Interval> interval = IntervalOf(bin, tally.per_stack(), reply))
        WriteInterval(*interval, *bin.mutable_interval());
    }
  }
}

void AddEach(const Numbers& numbers, Numbers& sums) {
  while (sums.size() < numbers.size()) sums.Add(0);
  for (int i = 0; i < numbers.size(); ++i) sums[i] += numbers[i];
}

}  // namespace

void WriteInterval(const Interval& interval, v1::Interval& out) {
  out.set_low(interval.low);
  out.set_high(interval.high);
}

void WriteOdds(const Ruleset& ruleset, const Tally& tally, TallyOdds odds, v1::TallyOdds& out) {
  out.set_name(tally.name);
  out.set_per_stack(tally.per_stack());
  out.set_sampled(odds.sampled);
  std::stable_partition(odds.values.begin(), odds.values.end(),
                        [](const ValueOdds& entry) { return entry.value != kNoValue; });
  for (const ValueOdds& entry : odds.values) {
    v1::ValueOdds& value = *out.add_values();
    WriteValue(ruleset, tally, entry.value, value);
    value.set_expected(entry.expected);
    if (entry.interval) WriteInterval(*entry.interval, *value.mutable_interval());
  }
}

void WriteTallies(const Ruleset& ruleset, const Simulation& simulation, const Tallies& tallies,
                  v1::SimulateResponse& out) {
  out.set_trials(tallies.trials);
  out.set_first_trial(simulation.first_trial);
  out.clear_batch_trials();
  uint64_t left = tallies.trials;
  for (const uint64_t size : simulation.batch_sizes) {
    out.add_batch_trials(std::min(size, left));
    left -= std::min(size, left);
  }
  out.clear_tallies();
  for (size_t i = 0; i < simulation.tallies.size(); ++i) {
    const Tally& tally = *simulation.tallies[i];
    v1::Tally& written = *out.add_tallies();
    written.set_name(tally.name);
    written.set_per_stack(tally.per_stack());
    auto bins = tallies.histograms[i].Bins();
    // kNoValue is the least of all, and is listed last.
    if (!bins.empty() && bins[0].first == kNoValue)
      std::rotate(bins.begin(), bins.begin() + 1, bins.end());
    for (const auto& [value, count] : bins) {
      v1::Bin& bin = *written.add_bins();
      WriteValue(ruleset, tally, value, bin);
      bin.set_count(count);
      for (const Histogram& batch : tallies.by_batch[i]) bin.add_batch_counts(batch.CountOf(value));
    }
  }
  WriteIntervals(out);
}

void AddCounts(const v1::Bin& bin, v1::Bin& sum) {
  sum.set_count(sum.count() + bin.count());
  AddEach(bin.batch_counts(), *sum.mutable_batch_counts());
  sum.clear_interval();
}

std::optional<Interval> IntervalOf(const v1::Bin& bin, bool per_stack,
                                   const v1::SimulateResponse& reply) {
  if (!per_stack) return WilsonInterval(bin.count(), reply.trials());
  const Numbers& counts = bin.batch_counts();
  const Numbers& trials = reply.batch_trials();
  if (counts.empty() || counts.size() != trials.size()) return std::nullopt;
  return BatchMeansInterval({counts.data(), counts.data() + counts.size()},
                            {trials.data(), trials.data() + trials.size()});
}

void AddPart(const v1::SimulateResponse& part, v1::SimulateResponse& sum) {
  if (sum.trials() == 0) {
    sum = part;
    return;
  }
  // Later parts are often told which engine to use.
  if (!part.provenance().why_not_batch().empty()) *sum.mutable_provenance() = part.provenance();
  sum.set_trials(sum.trials() + part.trials());
  sum.set_first_trial(std::min(sum.first_trial(), part.first_trial()));
  AddEach(part.batch_trials(), *sum.mutable_batch_trials());
  for (int i = 0; i < std::min(sum.tallies_size(), part.tallies_size()); ++i) {
    std::map<std::pair<bool, int64_t>, v1::Bin> bins;
    for (const v1::Tally* tally : {&sum.tallies(i), &part.tallies(i)}) {
      for (const v1::Bin& bin : tally->bins()) {
        v1::Bin& total = bins[{!bin.typed().has_rank(), bin.typed().rank()}];
        total.set_value(bin.value());
        *total.mutable_typed() = bin.typed();
        AddCounts(bin, total);
      }
    }
    sum.mutable_tallies(i)->clear_bins();
    for (auto& [rank, bin] : bins) *sum.mutable_tallies(i)->add_bins() = std::move(bin);
  }
  WriteIntervals(sum);
}

}  // namespace polyrules::api
