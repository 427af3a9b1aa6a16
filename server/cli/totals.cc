#include "server/cli/totals.h"

#include <algorithm>
#include <charconv>
#include <set>
#include <string_view>
#include <tuple>

namespace polyrules::cli {
namespace {

auto SortKey(std::string_view value) {
  int64_t number = 0;
  const bool is_name =
      std::from_chars(value.data(), value.data() + value.size(), number).ec != std::errc();
  return std::tuple(is_name, number, value.ends_with("/**"), value);
}

}  // namespace

bool ValueOrder::operator()(const std::string& left, const std::string& right) const {
  return SortKey(left) < SortKey(right);
}

Count& Count::operator+=(const Count& other) {
  total += other.total;
  for (const auto& [batch, count] : other.in_batch) in_batch[batch] += count;
  return *this;
}

void Totals::Add(const v1::SimulateResponse& chunk, bool starts_batch) {
  if (trials == 0) {
    provenance = chunk.provenance();
    assumptions.assign(chunk.assumptions().begin(), chunk.assumptions().end());
    first_trial = chunk.first_trial();
  }
  if (starts_batch || batch_trials.empty()) batch_trials.push_back(0);
  batch_trials.back() += chunk.trials();
  trials += chunk.trials();

  std::set<std::string_view> seen;
  for (const v1::Tally& tally : chunk.tallies()) {
    if (!seen.insert(tally.name()).second) continue;
    auto histogram = std::ranges::find(histograms, tally.name(), &Histogram::name);
    if (histogram == histograms.end()) {
      histogram = histograms.insert(histogram, {tally.name(), tally.per_stack(), {}});
    }
    for (const v1::Bin& bin : tally.bins()) {
      Count& count = histogram->counts[bin.value()];
      count.total += bin.count();
      if (tally.per_stack()) count.in_batch[batch_trials.size() - 1] += bin.count();
    }
  }
}

}  // namespace polyrules::cli
