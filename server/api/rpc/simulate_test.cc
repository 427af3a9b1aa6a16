#include <set>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/write/tallies.h"
#include "testing/messages.h"

namespace polyrules::api {
namespace {

v1::SimulateRequest EveryTally() {
  auto request = Parsed<v1::SimulateRequest>(R"({"seed": 3, "first_trial": 9, "trials": 5000,
      "goals": ["magic marker"], "scenario": {
        "piles": [{"items": ["4 blessed unicorn horns", "20 rocks", "an egg"]}],
        "actions": [{"zap_piles": {}}, {"polymorph_self": {}}]}})");
  for (const Tally& tally : AllTallies()) request.add_tallies(tally.name);
  return request;
}

std::string Spelt(const v1::TypedValue& typed) {
  if (typed.has_number()) return std::to_string(typed.number());
  if (typed.has_truth()) return typed.truth() ? "true" : "false";
  if (typed.has_name()) return typed.name();
  if (!typed.has_exceptional_strength()) return "none";
  const uint32_t hundredths = typed.exceptional_strength();
  return hundredths == 100 ? "18/**" : absl::StrFormat("18/%02d", hundredths);
}

TEST(SimulateReply, HasTypedValuesInRankOrderAndIntervalsAroundEachShare) {
  const v1::SimulateResponse reply = Simulate(EveryTally()).value();
  std::set<int> kinds;
  for (const v1::Tally& tally : reply.tallies()) {
    int64_t rank = INT64_MIN;
    for (const v1::Bin& bin : tally.bins()) {
      SCOPED_TRACE(tally.name() + " " + bin.value());
      kinds.insert(bin.typed().kind_case());
      EXPECT_EQ(Spelt(bin.typed()), bin.value());
      const int64_t before =
          std::exchange(rank, bin.typed().has_rank() ? bin.typed().rank() : INT64_MAX);
      EXPECT_LT(before, rank);
      ASSERT_TRUE(bin.has_interval());
      EXPECT_LE(bin.interval().low(), bin.count() / 5000.0 + 1e-12);
      EXPECT_GE(bin.interval().high(), bin.count() / 5000.0 - 1e-12);
    }
  }
  EXPECT_EQ(kinds.size(), 5);
}

TEST(SimulateReply, CountsEachBatchAsARunOfItsOwnWould) {
  for (const v1::Engine engine : {v1::ENGINE_SCALAR, v1::ENGINE_BATCH}) {
    auto request = Parsed<v1::SimulateRequest>(R"({"seed": 1, "trials": 70000, "threads": 2,
        "tallies": ["items.buc"], "scenario": {
          "piles": [{"items": ["4 blessed unicorn horns"]}], "actions": [{"zap_piles": {}}]}})");
    request.set_engine(engine);
    const v1::SimulateResponse whole = Simulate(request).value();
    ASSERT_GE(whole.batch_trials_size(), 20);
    for (int i = 0; i < whole.batch_trials_size(); ++i) {
      request.set_trials(whole.batch_trials(i));
      EXPECT_EQ(Simulate(request)->tallies(0).bins(0).count(),
                whole.tallies(0).bins(0).batch_counts(i));
      request.set_first_trial(request.first_trial() + request.trials());
    }
    EXPECT_EQ(request.first_trial(), 70000);
  }
}

TEST(SimulateReply, IsTheSumOfItsPartsInAnyOrder) {
  v1::SimulateRequest request = EveryTally();
  const v1::SimulateResponse whole = Simulate(request).value();
  request.mutable_part_of()->set_first_trial(9);
  request.mutable_part_of()->set_trials(5000);
  v1::SimulateResponse sum;
  for (const auto& [first, trials] : {std::pair{1010, 3999}, {9, 1}, {10, 1000}}) {
    request.set_first_trial(first);
    request.set_trials(trials);
    AddPart(Simulate(request).value(), sum);
  }
  EXPECT_EQ(WriteJson(sum), WriteJson(whole));

  for (const int first : {8, 4010}) {
    request.set_first_trial(first);
    EXPECT_EQ(Simulate(request).status().message(),
              "part_of: doesn't hold all of the request's trials");
  }
}

}  // namespace
}  // namespace polyrules::api
