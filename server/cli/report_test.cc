#include "server/cli/report.h"

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/api/json.h"

namespace polyrules::cli {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using Bins = std::vector<std::pair<std::string, uint64_t>>;

v1::SimulateResponse Chunk(const Bins& bins, bool per_stack = false) {
  v1::SimulateResponse chunk;
  EXPECT_TRUE(api::ReadJson(R"({"trials": 100, "tallies": [{"name": "t"}, {"name": "empty"}],
      "provenance": {"game_version": "Game 1", "seed": 5, "engine": "scalar"}})",
                            chunk)
                  .ok());
  chunk.mutable_tallies(0)->set_per_stack(per_stack);
  for (const auto& [value, count] : bins) {
    v1::Bin& bin = *chunk.mutable_tallies(0)->add_bins();
    bin.set_value(value);
    bin.set_count(count);
  }
  return chunk;
}

Totals Sum(const std::vector<v1::SimulateResponse>& chunks) {
  Totals totals;
  for (const v1::SimulateResponse& chunk : chunks) totals.Add(chunk, true);
  return totals;
}

TEST(TableReport, HasBarsAndIntervals) {
  EXPECT_EQ(TableReport(Sum({Chunk({{"clay golem", 20}, {"none", 80}})}), 20),
            "Game 1, seed 5, 100 trials, scalar engine\n\n"
            "t             count  chance     95% interval\n"
            "  none           80  80.00%  71.12% - 86.66%  ####################\n"
            "  clay golem     20  20.00%  13.34% - 28.88%  #####\n\n"
            "empty: nothing to count\n");
}

TEST(TableReport, GivesStacksAsAMeanPerTrial) {
  const v1::SimulateResponse chunk = Chunk({{"rock", 250}}, true);
  EXPECT_THAT(TableReport(Sum(std::vector(20, chunk)), 20),
              HasSubstr("rock  5,000       2.50   2.50 - 2.50"));
  EXPECT_THAT(TableReport(Sum({chunk}), 20), ContainsRegex("2.50 +-  #"));
}

TEST(TableReport, ShortensLongTalliesWithoutLosingCounts) {
  const Totals numbers = Sum({Chunk({{"-1", 10}, {"0", 10}, {"2", 20}, {"3", 20}, {"none", 40}})});
  EXPECT_THAT(TableReport(numbers, 2),
              ContainsRegex("mean 1.5.*\n  -1 to 1 +20 .*\n  2 to 3 +40 .*\n  none +40 "));
  const Totals names = Sum({Chunk({{"a", 10}, {"b", 60}, {"c", 30}})});
  EXPECT_THAT(TableReport(names, 1), ContainsRegex("\n  b +60 .*\n  .2 more. +40 "));
  EXPECT_THAT(TableReport(names, 0), ContainsRegex("\n  b .*\n  c .*\n  a "));
}

TEST(JsonReport, HasNumbersAndEveryTallyOnce) {
  v1::SimulateResponse chunk = Chunk({{"3", 100}});
  *chunk.add_tallies() = chunk.tallies(0);
  std::string json = JsonReport(Sum({chunk}));
  std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
  EXPECT_THAT(json, HasSubstr(R"({"trials":100,)"));
  EXPECT_THAT(json, HasSubstr(R"("tallies":{"t":{"3":100},"empty":{}})"));
}

TEST(CsvReport, OrdersValuesAndKeepsTextAsText) {
  const Totals totals = Sum({Chunk({{"19", 1}, {"18/**", 2}, {"a,\"b\"", 3}, {"9", 4}}),
                             Chunk({{"-2", 5}, {"18/01", 6}, {"=1+1", 7}, {"9", 8}})});
  EXPECT_EQ(CsvReport(totals), R"(tally,value,count,trials,seed,engine
t,-2,5,200,5,scalar
t,9,12,200,5,scalar
t,18/01,6,200,5,scalar
t,18/**,2,200,5,scalar
t,19,1,200,5,scalar
t,'=1+1,7,200,5,scalar
t,"a,""b""",3,200,5,scalar
)");
}

}  // namespace
}  // namespace polyrules::cli
