#include "bench/load/table.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "absl/strings/str_format.h"

namespace polyrules::load {

void MarkdownTable::Print() const {
  std::vector<int> widths(rows_.front().size(), 3);
  for (const Cells& row : rows_) {
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], static_cast<int>(row[i].size()));
  }
  const auto print = [&](const Cells& row) {
    // A negative width aligns to the left.
    for (size_t i = 0; i < row.size(); ++i)
      absl::PrintF("| %*s ", i == 0 ? -widths[i] : widths[i], row[i]);
    absl::PrintF("|\n");
  };
  Cells rule;
  rule.reserve(widths.size());
  for (const int width : widths) rule.emplace_back(width, '-');
  absl::PrintF("\n");
  print(rows_.front());
  print(rule);
  std::for_each(rows_.begin() + 1, rows_.end(), print);
  std::fflush(stdout);
}

std::string FormatNumber(double value, int decimals) {
  return std::isfinite(value) ? absl::StrFormat("%.*f", decimals, value) : "-";
}

std::string Percent(double ratio) {
  return std::isfinite(ratio) ? FormatNumber(100 * ratio) + "%" : "-";
}

MarkdownTable ScoreTable() {
  return MarkdownTable({"Traffic", "Sent", "Right", "Wrong", "Lost", "Right/s", "p50 ms", "p99 ms",
                        "p99.9 ms", "Max ms", "Errors"});
}

MarkdownTable::Cells ScoreRow(const std::string& name, const Score& score, double seconds) {
  const auto latency = [&](double percent) {
    return FormatNumber(score.latencies.Percentile(percent), 2);
  };
  return {name,
          std::to_string(score.sent),
          std::to_string(score.right),
          std::to_string(score.wrong),
          std::to_string(score.lost),
          FormatNumber(static_cast<double>(score.right) / seconds, 1),
          latency(50),
          latency(99),
          latency(99.9),
          latency(100),
          score.DescribeErrors()};
}

void PrintLag(const Latencies& lag) {
  absl::PrintF(
      "\nLatency runs from when a request was due. The generator sent late by %s ms at p50, %s at "
      "p99.\n",
      FormatNumber(lag.Percentile(50), 2), FormatNumber(lag.Percentile(99), 2));
}

}  // namespace polyrules::load
