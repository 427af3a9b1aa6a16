#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/analysis/intervals.h"
#include "server/api/json_names.h"
#include "server/cli/report.h"
#include "server/cli/text.h"

namespace polyrules::cli {
namespace {

constexpr int kLeastDecimals = 2;
constexpr int kMostDecimals = 12;

// One line of a table: a value, a range of them, or the rest.
struct Line {
  std::string label;
  Count count;
  bool has_bar = true;
};

std::optional<int64_t> AsNumber(const std::string& value) {
  int64_t number = 0;
  return absl::SimpleAtoi(value, &number) ? std::optional(number) : std::nullopt;
}

bool IsNumeric(const Histogram& histogram) {
  return AsNumber(histogram.counts.begin()->first) &&
         std::ranges::all_of(histogram.counts, [](const auto& entry) {
           return AsNumber(entry.first) || entry.first == "none";
         });
}

// In rising order, in ranges of equal width if there are too many.
std::vector<Line> NumberLines(const Histogram& histogram, size_t most_rows) {
  const auto none = histogram.counts.find("none");
  const int64_t least = *AsNumber(histogram.counts.begin()->first);
  const int64_t most = *AsNumber(std::prev(none)->first);
  const int64_t width = histogram.counts.size() <= most_rows
                            ? 1
                            : (most - least) / static_cast<int64_t>(most_rows) + 1;
  std::vector<Line> lines;
  for (const auto& [value, count] : histogram.counts) {
    std::string label = value;
    if (const std::optional<int64_t> number = AsNumber(value)) {
      const int64_t low = *number - (*number - least) % width;
      const int64_t high = std::min(low + width - 1, most);
      if (low < high) label = absl::StrCat(low, " to ", high);
    }
    if (lines.empty() || lines.back().label != label) lines.push_back({.label = label});
    lines.back().count += count;
  }
  return lines;
}

// The commonest first, and the rest in one line if there are too many.
std::vector<Line> NameLines(const Histogram& histogram, size_t most_rows) {
  std::vector<Line> lines;
  for (const auto& [value, count] : histogram.counts) lines.push_back({value, count});
  std::stable_sort(lines.begin(), lines.end(),
                   [](const Line& a, const Line& b) { return a.count.total > b.count.total; });
  if (lines.size() <= most_rows) return lines;
  Line rest{.label = absl::StrCat("(", lines.size() - most_rows, " more)"), .has_bar = false};
  for (size_t i = most_rows; i < lines.size(); ++i) rest.count += lines[i].count;
  lines.resize(most_rows);
  lines.push_back(std::move(rest));
  return lines;
}

std::optional<Interval> IntervalOf(const Count& count, bool per_stack, const Totals& totals) {
  if (!per_stack) return WilsonInterval(count.total, totals.trials);
  std::vector<uint64_t> counts(totals.batch_trials.size());
  for (const auto& [batch, in_batch] : count.in_batch) counts[batch] = in_batch;
  return BatchMeansInterval(counts, totals.batch_trials);
}

// Of the numbers, leaving out "none".
double Mean(const Histogram& histogram) {
  double sum = 0;
  double weight = 0;
  for (const auto& [value, count] : histogram.counts) {
    if (const std::optional<int64_t> number = AsNumber(value)) {
      sum += static_cast<double>(*number) * static_cast<double>(count.total);
      weight += static_cast<double>(count.total);
    }
  }
  return sum / weight;
}

std::string Table(const Histogram& histogram, const Totals& totals, size_t most_rows) {
  if (histogram.counts.empty()) return histogram.name + ": nothing to count\n";
  const bool numeric = IsNumeric(histogram);
  const std::vector<Line> lines =
      numeric ? NumberLines(histogram, most_rows) : NameLines(histogram, most_rows);
  double tallest = 1;
  double rarest = HUGE_VAL;
  for (const Line& line : lines) {
    const auto count = static_cast<double>(line.count.total);
    if (line.has_bar) tallest = std::max(tallest, count);
    rarest = std::clamp(count, 1.0, rarest);
  }
  const auto trials = static_cast<double>(totals.trials);
  const double scale = histogram.per_stack ? 1 : 100;
  // Enough decimals that the sampling error of the rarest line shows.
  const double error = std::sqrt(rarest) / trials * scale;
  const int decimals =
      std::clamp(static_cast<int>(std::ceil(-std::log10(error))), kLeastDecimals, kMostDecimals);
  const auto figure = [&](double value) {
    return absl::StrFormat("%.*f%s", decimals, value * scale, histogram.per_stack ? "" : "%");
  };

  std::vector<Row> rows = {
      {histogram.name + (numeric ? absl::StrFormat(" (mean %.5g)", Mean(histogram)) : ""), "count",
       histogram.per_stack ? "per trial" : "chance", "95% interval"}};
  for (const Line& line : lines) {
    const auto count = static_cast<double>(line.count.total);
    const std::optional<Interval> interval = IntervalOf(line.count, histogram.per_stack, totals);

    rows.push_back({"  " + line.label, WithCommas(line.count.total), figure(count / trials),
                    interval ? figure(interval->low) + " - " + figure(interval->high) : "-",
                    line.has_bar ? Bar(count / tallest) : ""});
  }
  return Columns(rows, "lrrrl");
}

}  // namespace

std::string TableReport(const Totals& totals, size_t most_rows) {
  std::string report =
      absl::StrCat(GameAndSeed(totals.provenance), ", ", CountOf(totals.trials, "trial"),
                   totals.first_trial > 0 ? " from number " + WithCommas(totals.first_trial) : "",
                   ", ", api::ShortName(totals.provenance.engine()), " engine",
                   totals.interrupted ? ", interrupted" : "", "\n");
  for (const Histogram& histogram : totals.histograms) {
    report += "\n" + Table(histogram, totals, most_rows == 0 ? SIZE_MAX : most_rows);
  }
  return report + Assumed(totals.assumptions);
}

}  // namespace polyrules::cli
