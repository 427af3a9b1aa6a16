#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/api/json/names.h"
#include "server/api/write/tallies.h"
#include "server/report/figures.h"
#include "server/report/replies.h"
#include "server/report/tally_rows.h"

namespace polyrules::report {
namespace {

constexpr int kLeastDecimals = 2;
constexpr int kMostDecimals = 12;

using BinRows = std::vector<TallyRow<v1::Bin>>;

// In rising order, in ranges of equal width if there are too many.
BinRows InRanges(const v1::Tally& tally, size_t most_rows) {
  const int64_t least = tally.bins(0).typed().number();
  int64_t most = least;
  for (const v1::Bin& bin : tally.bins())
    most = bin.typed().has_number() ? bin.typed().number() : most;
  const int64_t width = static_cast<size_t>(tally.bins_size()) <= most_rows
                            ? 1
                            : (most - least) / static_cast<int64_t>(most_rows) + 1;
  BinRows rows;
  for (const v1::Bin& bin : tally.bins()) {
    std::string label = bin.value();
    if (bin.typed().has_number()) {
      const int64_t low = bin.typed().number() - (bin.typed().number() - least) % width;
      const int64_t high = std::min(low + width - 1, most);
      if (low < high) label = absl::StrCat(low, " to ", high);
    }
    if (rows.empty() || rows.back().label != label) rows.push_back({label});
    rows.back().entries.push_back(&bin);
  }
  return rows;
}

// Where the fact applies.
double Mean(const v1::Tally& tally) {
  double sum = 0;
  double weight = 0;
  for (const v1::Bin& bin : tally.bins()) {
    if (!bin.typed().has_number()) continue;
    sum += static_cast<double>(bin.typed().number()) * static_cast<double>(bin.count());
    weight += static_cast<double>(bin.count());
  }
  return sum / weight;
}

Table CountsTable(const v1::Tally& tally, const v1::SimulateResponse& reply, size_t most_rows) {
  const bool numeric = AreNumbers(tally.bins());
  const BinRows rows = numeric ? InRanges(tally, most_rows)
                               : HeaviestFirst(InListedOrder(tally), &v1::Bin::count, most_rows);
  std::vector<v1::Bin> sums(rows.size());
  double tallest = 1;
  double rarest = HUGE_VAL;
  for (size_t i = 0; i < rows.size(); ++i) {
    for (const v1::Bin* bin : rows[i].entries) api::AddCounts(*bin, sums[i]);
    const auto count = static_cast<double>(sums[i].count());
    if (!rows[i].is_rest) tallest = std::max(tallest, count);
    rarest = std::clamp(count, 1.0, rarest);
  }
  const auto trials = static_cast<double>(std::max<uint64_t>(reply.trials(), 1));
  const double scale = tally.per_stack() ? 1 : 100;
  // Enough decimals that the sampling error of the rarest row shows.
  const double error = std::sqrt(rarest) / trials * scale;
  const int decimals =
      std::clamp(static_cast<int>(std::ceil(-std::log10(error))), kLeastDecimals, kMostDecimals);
  const auto figure = [&](double value) {
    return absl::StrFormat("%.*f%s", decimals, value * scale, tally.per_stack() ? "" : "%");
  };

  Table table{
      .header = {tally.name() + (numeric ? absl::StrFormat(" (mean %.5g)", Mean(tally)) : ""),
                 "count", tally.per_stack() ? "per trial" : "chance", "95% interval"},
      .alignment = "lrrr",
      .header_is_title = true};
  for (size_t i = 0; i < rows.size(); ++i) {
    const auto count = static_cast<double>(sums[i].count());
    const std::optional<Interval> interval = api::IntervalOf(sums[i], tally.per_stack(), reply);
    table.rows.push_back({rows[i].label, WithCommas(sums[i].count()), figure(count / trials),
                          interval ? figure(interval->low) + " - " + figure(interval->high) : "-"});
    table.bars.push_back(rows[i].is_rest ? 0 : count / tallest);
  }
  return table;
}

}  // namespace

std::vector<const v1::Bin*> InListedOrder(const v1::Tally& tally) {
  std::vector<const v1::Bin*> bins;
  bool has_words = false;
  for (const v1::Bin& bin : tally.bins()) {
    bins.push_back(&bin);
    has_words |= bin.typed().has_name() || bin.typed().has_truth();
  }
  if (has_words) std::ranges::sort(bins, {}, &v1::Bin::value);
  return bins;
}

Report LayOut(const v1::SimulateResponse& reply, size_t most_rows) {
  Report report{
      absl::StrCat(GameAndSeed(reply.provenance()), ", ", CountOf(reply.trials(), "trial"),
                   reply.first_trial() > 0 ? " from number " + WithCommas(reply.first_trial()) : "",
                   ", ", api::ShortName(reply.provenance().engine()), " engine")};
  for (const v1::Tally& tally : reply.tallies()) {
    if (tally.bins().empty()) {
      report.blocks.emplace_back(Sentence{tally.name() + ": nothing to count"});
    } else {
      report.blocks.emplace_back(CountsTable(tally, reply, most_rows == 0 ? SIZE_MAX : most_rows));
    }
  }
  ExplainEngine(reply.provenance(), report);
  return WithAssumptions(std::move(report), reply.assumptions());
}

std::vector<Row> Records(const v1::SimulateResponse& reply) {
  std::vector<Row> rows = {{"tally", "value", "count", "trials", "seed", "engine"}};
  for (const v1::Tally& tally : reply.tallies()) {
    for (const v1::Bin* bin : InListedOrder(tally)) {
      rows.push_back({tally.name(), bin->value(), absl::StrCat(bin->count()),
                      absl::StrCat(reply.trials()), absl::StrCat(reply.provenance().seed()),
                      api::ShortName(reply.provenance().engine())});
    }
  }
  return rows;
}

}  // namespace polyrules::report
