// Reports, as tables that read well in a terminal and paste into Markdown.

#pragma once

#include <string>
#include <utility>
#include <vector>

#include "bench/load/score.h"

namespace polyrules::load {

class MarkdownTable {
 public:
  using Cells = std::vector<std::string>;

  explicit MarkdownTable(Cells head) : rows_{std::move(head)} {}
  void Add(Cells row) { rows_.push_back(std::move(row)); }
  void Print() const;

 private:
  std::vector<Cells> rows_;
};

// "-" for what couldn't be measured.
std::string FormatNumber(double value, int decimals = 0);
std::string Percent(double ratio);

// Counts, throughput and percentiles, with a row for each score.
MarkdownTable ScoreTable();
MarkdownTable::Cells ScoreRow(const std::string& name, const Score& score, double seconds);
void PrintLag(const Latencies& lag);

}  // namespace polyrules::load
