#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/api/write/tallies.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

// 100 trials, with the tally "t" and an empty one. Each batch has an equal share.
v1::SimulateResponse Counts(ValueKind kind, const std::vector<std::pair<int64_t, uint64_t>>& bins,
                            uint64_t batches = 0) {
  Tally tally{.name = "t", .kind = kind};
  if (batches > 0) tally.of_stack = [](const Ruleset&, const Item&) { return int64_t{0}; };
  const Tally empty{.name = "empty"};
  Simulation simulation{.tallies = {&tally, &empty}};
  Tallies tallies{.trials = 100, .histograms = {{}, {}}, .by_batch = {{}, {}}};
  tallies.by_batch[0].resize(batches);
  for (const auto& [value, count] : bins) {
    tallies.histograms[0].Add(value, count);
    for (Histogram& batch : tallies.by_batch[0]) batch.Add(value, count / batches);
  }
  if (batches > 0) simulation.batch_sizes.assign(batches, 100 / batches);
  v1::SimulateResponse reply;
  api::WriteTallies(*FindRuleset("nethack-3.6"), simulation, tallies, reply);
  reply.mutable_provenance()->set_game_version("Game 1");
  reply.mutable_provenance()->set_seed(5);
  reply.mutable_provenance()->set_engine(v1::ENGINE_SCALAR);
  return reply;
}

std::string Shown(const v1::SimulateResponse& reply, size_t most_rows = 20) {
  return ToText(LayOut(reply, most_rows));
}

TEST(Simulation, HasBarsAndIntervals) {
  EXPECT_EQ(Shown(Counts(ValueKind::kBuc, {{1, 20}, {kNoValue, 80}})),
            "Game 1, seed 5, 100 trials, scalar engine\n\n"
            "t          count  chance     95% interval\n"
            "  none        80  80.00%  71.12% - 86.66%  ####################\n"
            "  blessed     20  20.00%  13.34% - 28.88%  #####\n\n"
            "empty: nothing to count\n");
}

TEST(Simulation, GivesStacksAsAMeanPerTrial) {
  EXPECT_THAT(Shown(Counts(ValueKind::kBuc, {{1, 260}}, 20)),
              HasSubstr("blessed    260       2.60   2.60 - 2.60"));
  EXPECT_THAT(Shown(Counts(ValueKind::kBuc, {{1, 250}}, 1)), ContainsRegex("2.50 +-  #"));
}

TEST(Simulation, ShortensLongTalliesWithoutLosingCounts) {
  const auto numbers =
      Counts(ValueKind::kNumber, {{-1, 10}, {0, 10}, {2, 20}, {3, 20}, {kNoValue, 40}});
  EXPECT_THAT(Shown(numbers, 2),
              ContainsRegex("mean 1.5.*\n  -1 to 1 +20 .*\n  2 to 3 +40 .*\n  none +40 "));
  const auto names = Counts(ValueKind::kBuc, {{0, 10}, {1, 60}, {2, 30}});
  EXPECT_THAT(Shown(names, 1), ContainsRegex("\n  blessed +60 .*\n  .2 more. +40 "));
  EXPECT_THAT(Shown(names, 0), ContainsRegex("\n  blessed .*\n  cursed .*\n  uncursed "));
}

TEST(Simulation, HasNumbersAndNamesAlphabeticallyInJson) {
  std::string json = Json(Counts(ValueKind::kBuc, {{0, 97}, {1, 3}}), /*interrupted=*/false);
  std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
  EXPECT_THAT(json, HasSubstr(R"({"trials":100,)"));
  EXPECT_THAT(json, HasSubstr(R"("tallies":{"t":{"blessed":3,"uncursed":97},"empty":{}})"));
}

TEST(Simulation, OrdersStrengthsInCsv) {
  EXPECT_EQ(ToCsv(Records(Counts(ValueKind::kStrength, {{119, 1}, {118, 2}, {9, 4}, {19, 6}}))),
            R"(tally,value,count,trials,seed,engine
t,9,4,100,5,scalar
t,18/01,6,100,5,scalar
t,18/**,2,100,5,scalar
t,19,1,100,5,scalar
)");
}

}  // namespace
}  // namespace polyrules::report
