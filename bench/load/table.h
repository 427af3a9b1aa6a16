// Reports, as tables that read well in a terminal and paste into Markdown.

#ifndef POLYRULES_BENCH_LOAD_TABLE_H_
#define POLYRULES_BENCH_LOAD_TABLE_H_

#include <string>
#include <utility>
#include <vector>

#include "bench/load/score.h"

namespace polyrules::load {

class Table {
 public:
  using Row = std::vector<std::string>;

  explicit Table(Row head) : rows_{std::move(head)} {}
  void Add(Row row) { rows_.push_back(std::move(row)); }
  void Print() const;

 private:
  std::vector<Row> rows_;
};

// "-" for what couldn't be measured.
std::string Figure(double value, int decimals = 0);
std::string Percent(double ratio);

// Counts, throughput and percentiles, with a row for each score.
Table ScoreTable();
Table::Row ScoreRow(const std::string& name, const Score& score, double seconds);
void PrintLag(const Latencies& lag);

}  // namespace polyrules::load

#endif  // POLYRULES_BENCH_LOAD_TABLE_H_
