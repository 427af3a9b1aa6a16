#include "server/cli/chunks.h"

#include <map>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "server/cli/report.h"

namespace polyrules::cli {
namespace {

// Trial n leaves one stack, of quantity n % 13.
v1::SimulateResponse Play(const v1::SimulateRequest& request) {
  v1::SimulateResponse response;
  response.set_trials(request.trials());
  response.set_first_trial(request.first_trial());
  response.mutable_provenance()->set_seed(request.has_seed() ? request.seed() : 77);
  response.mutable_provenance()->set_engine(v1::ENGINE_BATCH);
  std::map<uint64_t, uint64_t> counts;
  for (uint64_t i = 0; i < request.trials(); ++i) ++counts[(request.first_trial() + i) % 13];
  v1::Tally& tally = *response.add_tallies();
  tally.set_name("items.quantity");
  tally.set_per_stack(true);
  for (const auto& [value, count] : counts) {
    v1::Bin& bin = *tally.add_bins();
    bin.set_value(std::to_string(value));
    bin.set_count(count);
  }
  return response;
}

class ChunksTest : public testing::Test {
 protected:
  ChunksTest() {
    request_.set_trials(5000);
    request_.set_first_trial(9);
  }

  v1::SimulateRequest request_;
  std::vector<v1::SimulateRequest> calls_;
  ChunkedRun run_{.watch =
                      [this](const auto& chunk, const auto& report) {
                        report(Play(calls_.emplace_back(chunk)));
                        return absl::OkStatus();
                      },
                  .progress = [](uint64_t) {},
                  .interrupted = [] { return false; }};
};

TEST_F(ChunksTest, AddUpToTheWhole) {
  Totals whole;
  whole.Add(Play(request_), true);
  EXPECT_EQ(JsonReport(*SimulateInChunks(request_, run_)), JsonReport(whole));
  run_.in_batches = true;
  const Totals batched = *SimulateInChunks(request_, run_);
  EXPECT_EQ(CsvReport(batched), CsvReport(whole));
  EXPECT_GE(batched.batch_trials.size(), 20);
}

TEST_F(ChunksTest, KeepTheSeedAndEngineOfTheFirstReply) {
  run_.in_batches = true;
  ASSERT_TRUE(SimulateInChunks(request_, run_).ok());
  EXPECT_FALSE(calls_.front().has_seed());
  EXPECT_EQ(calls_.back().seed(), 77);
  EXPECT_EQ(calls_.back().engine(), v1::ENGINE_BATCH);
}

TEST_F(ChunksTest, KeepWhatFinishedBeforeAnInterruptionButNotBeforeAFailure) {
  run_.watch = [](auto chunk, const auto& report) {
    chunk.set_trials(1);
    report(Play(chunk));
    return absl::CancelledError("");
  };
  EXPECT_FALSE(SimulateInChunks(request_, run_).ok());
  run_.interrupted = [polls = 0]() mutable { return ++polls > 1; };
  const Totals totals = *SimulateInChunks(request_, run_);
  EXPECT_TRUE(totals.interrupted);
  EXPECT_EQ(totals.trials, 1);
}

}  // namespace
}  // namespace polyrules::cli
