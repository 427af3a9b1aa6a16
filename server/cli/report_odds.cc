#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "nlohmann/json.hpp"
#include "server/cli/report.h"
#include "server/cli/text.h"

namespace polyrules::cli {
namespace {

using Json = nlohmann::ordered_json;
using Values = std::vector<v1::ValueOdds>;

bool IsNumber(const v1::ValueOdds& entry) {
  int64_t number = 0;
  return absl::SimpleAtoi(entry.value(), &number);
}

// A sum of estimates has no interval of its own.
v1::ValueOdds Sum(const std::string& label, Values::const_iterator first,
                  Values::const_iterator last) {
  if (last - first == 1) return *first;
  v1::ValueOdds sum;
  sum.set_value(label);
  for (; first != last; ++first) sum.set_expected(sum.expected() + first->expected());
  return sum;
}

// Numbers stay in order, in runs if there are too many. Names go from the likeliest.
Values Lines(const v1::TallyOdds& tally, ptrdiff_t most_rows) {
  Values values(tally.values().begin(), tally.values().end());
  const auto numbers_end = std::ranges::find_if_not(values, IsNumber);
  const ptrdiff_t numbers = numbers_end - values.begin();
  Values lines;
  if (numbers > 0 && values.end() - numbers_end <= 1) {
    for (auto first = values.begin(); first != numbers_end;) {
      const auto last = first + std::min((numbers - 1) / most_rows + 1, numbers_end - first);
      lines.push_back(Sum(first->value() + " to " + (last - 1)->value(), first, last));
      first = last;
    }
    lines.insert(lines.end(), numbers_end, values.end());
    return lines;
  }
  std::ranges::stable_sort(values, std::greater(), &v1::ValueOdds::expected);
  if (std::ssize(values) <= most_rows) return values;
  lines.assign(values.begin(), values.begin() + most_rows);
  lines.push_back(Sum(absl::StrCat("(", std::ssize(values) - most_rows, " more)"),
                      values.begin() + most_rows, values.end()));
  return lines;
}

std::string Table(const v1::TallyOdds& tally, ptrdiff_t most_rows) {
  if (tally.values().empty()) return tally.name() + ": nothing to count\n";
  const auto figure = [&](double value) {
    return tally.per_stack() ? absl::StrFormat("%#.4g", value)
                             : absl::StrFormat("%#.4g%%", 100 * value);
  };
  const Values lines = Lines(tally, most_rows);
  const auto has_bar = [](const v1::ValueOdds& line) { return !line.value().starts_with('('); };
  double tallest = 0;
  for (const v1::ValueOdds& line : lines) {
    tallest = std::max(tallest, has_bar(line) ? line.expected() : 0);
  }
  std::vector<Row> rows = {{tally.name() + (tally.sampled() ? " (sampled)" : ""),
                            tally.per_stack() ? "expected" : "chance"}};
  if (tally.sampled()) rows[0].emplace_back("95% interval");
  for (const v1::ValueOdds& line : lines) {
    Row& row = rows.emplace_back(Row{"  " + line.value(), figure(line.expected())});
    if (tally.sampled()) {
      row.push_back(line.has_interval()
                        ? figure(line.interval().low()) + " - " + figure(line.interval().high())
                        : "-");
    }
    row.push_back(has_bar(line) ? Bar(line.expected() / tallest) : "");
  }
  return Columns(rows, tally.sampled() ? "lrrl" : "lrl");
}

}  // namespace

std::string TableReport(const v1::OddsResponse& odds, size_t most_rows) {
  std::string report =
      odds.sampled_trials() == 0
          ? odds.provenance().game_version() + ", exact odds\n"
          : absl::StrCat(GameAndSeed(odds.provenance()), ", exact odds except where sampled from ",
                         CountOf(odds.sampled_trials(), "trial"), "\n");
  for (const v1::TallyOdds& tally : odds.tallies()) {
    report +=
        "\n" + Table(tally, most_rows == 0
                                ? PTRDIFF_MAX
                                : static_cast<ptrdiff_t>(std::min<size_t>(most_rows, PTRDIFF_MAX)));
  }
  return report + Assumed({odds.assumptions().begin(), odds.assumptions().end()});
}

std::string JsonReport(const v1::OddsResponse& odds) {
  Json tallies = Json::object();
  Json sampled = Json::array();
  Json intervals = Json::object();
  for (const v1::TallyOdds& tally : odds.tallies()) {
    // Appended, because insertion by key searches all the keys so far.
    Json::object_t expected;
    Json::object_t bounds;
    for (const v1::ValueOdds& entry : tally.values()) {
      expected.emplace_back(entry.value(), entry.expected());
      if (entry.has_interval()) {
        bounds.emplace_back(entry.value(),
                            Json::array({entry.interval().low(), entry.interval().high()}));
      }
    }
    tallies[tally.name()] = std::move(expected);
    if (!tally.sampled()) continue;
    sampled.push_back(tally.name());
    intervals[tally.name()] = std::move(bounds);
  }
  const v1::Provenance& provenance = odds.provenance();
  const Json report = {{"tallies", std::move(tallies)},
                       {"sampled", std::move(sampled)},
                       {"intervals", std::move(intervals)},
                       {"sampled_trials", odds.sampled_trials()},
                       {"seed", provenance.seed()},
                       {"assumptions", std::vector<std::string>(odds.assumptions().begin(),
                                                                odds.assumptions().end())},
                       {"ruleset", provenance.ruleset()},
                       {"game_version", provenance.game_version()},
                       {"polyrules_version", provenance.polyrules_version()}};
  return report.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

std::string CsvReport(const v1::OddsResponse& odds) {
  std::string csv = "tally,value,expected,exact,low,high\n";
  for (const v1::TallyOdds& tally : odds.tallies()) {
    for (const v1::ValueOdds& entry : tally.values()) {
      const std::string bounds =
          entry.has_interval()
              ? absl::StrFormat("%.12g,%.12g", entry.interval().low(), entry.interval().high())
              : ",";
      absl::StrAppendFormat(&csv, "%s,%s,%.12g,%s,%s\n", CsvCell(tally.name()),
                            CsvCell(entry.value()), entry.expected(),
                            tally.sampled() ? "false" : "true", bounds);
    }
  }
  return csv;
}

}  // namespace polyrules::cli
