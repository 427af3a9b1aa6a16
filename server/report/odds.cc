#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/report/figures.h"
#include "server/report/replies.h"
#include "server/report/tally_rows.h"

namespace polyrules::report {
namespace {

using OddsRows = std::vector<TallyRow<v1::ValueOdds>>;

// In rising order, in runs of equal length if there are too many.
OddsRows InRuns(const std::vector<const v1::ValueOdds*>& values, size_t most_rows) {
  const size_t numbers = values.size() - (values.back()->typed().has_number() ? 0 : 1);
  const size_t length = (numbers - 1) / most_rows + 1;
  OddsRows rows;
  for (size_t i = 0; i < values.size(); ++i) {
    if (i % length == 0 || i == numbers) rows.emplace_back();
    rows.back().entries.push_back(values[i]);
    rows.back().label = rows.back().entries.front()->value() + " to " + values[i]->value();
  }
  return rows;
}

Table OddsTable(const v1::TallyOdds& tally, size_t most_rows) {
  const auto figure = [&](double value) {
    return tally.per_stack() ? absl::StrFormat("%#.4g", value)
                             : absl::StrFormat("%#.4g%%", 100 * value);
  };
  std::vector<const v1::ValueOdds*> values;
  for (const v1::ValueOdds& value : tally.values()) values.push_back(&value);
  Table table{.header = {tally.name() + (tally.sampled() ? " (sampled)" : ""),
                         tally.per_stack() ? "expected" : "chance"},
              .alignment = tally.sampled() ? "lrr" : "lr",
              .header_is_title = true};
  if (tally.sampled()) table.header.emplace_back("95% interval");
  for (const auto& row : AreNumbers(tally.values())
                             ? InRuns(values, most_rows)
                             : HeaviestFirst(values, &v1::ValueOdds::expected, most_rows)) {
    const v1::ValueOdds& first = *row.entries.front();
    const bool is_sum = row.entries.size() > 1;
    double expected = 0;
    for (const v1::ValueOdds* value : row.entries) expected += value->expected();
    Row& cells = table.rows.emplace_back(Row{is_sum ? row.label : first.value(), figure(expected)});
    // A sum of estimates has no interval of its own.
    if (tally.sampled()) {
      cells.push_back(first.has_interval() && !is_sum
                          ? figure(first.interval().low()) + " - " + figure(first.interval().high())
                          : "-");
    }
    table.bars.push_back(row.is_rest && is_sum ? 0 : expected);
  }
  const double tallest = std::ranges::max(table.bars);
  for (double& bar : table.bars) bar = bar > 0 ? bar / tallest : 0;
  return table;
}

}  // namespace

Report LayOut(const v1::OddsResponse& odds, size_t most_rows) {
  Report report{odds.sampled_trials() == 0 ? odds.provenance().game_version() + ", exact odds"
                                           : absl::StrCat(GameAndSeed(odds.provenance()),
                                                          ", exact odds except where sampled from ",
                                                          CountOf(odds.sampled_trials(), "trial"))};
  for (const v1::TallyOdds& tally : odds.tallies()) {
    if (tally.values().empty()) {
      report.blocks.emplace_back(Sentence{tally.name() + ": nothing to count"});
    } else {
      report.blocks.emplace_back(OddsTable(tally, most_rows == 0 ? SIZE_MAX : most_rows));
    }
  }
  ExplainEngine(odds.provenance(), report);
  return WithAssumptions(std::move(report), odds.assumptions());
}

std::vector<Row> Records(const v1::OddsResponse& odds) {
  std::vector<Row> rows = {{"tally", "value", "expected", "exact", "low", "high"}};
  for (const v1::TallyOdds& tally : odds.tallies()) {
    for (const v1::ValueOdds& entry : tally.values()) {
      rows.push_back({tally.name(), entry.value(), Precise(entry.expected()),
                      Truth(!tally.sampled()),
                      entry.has_interval() ? Precise(entry.interval().low()) : "",
                      entry.has_interval() ? Precise(entry.interval().high()) : ""});
    }
  }
  return rows;
}

}  // namespace polyrules::report
