#include <fstream>
#include <string>

#include "core/error_details.h"
#include "core/rules/apply.h"
#include "gmock/gmock.h"
#include "nlohmann/json.hpp"
#include "server/api/read/scenario.h"
#include "server/api/rpc/rpcs.h"
#include "testing/messages.h"
#include "testing/round_trip.h"

namespace polyrules::api {
namespace {

const std::string kZap =
    R"("scenario": {"piles": [{"items": [{"name": "unicorn horn", "copies": 20}]}], "actions": [{"zap_piles": {}}]})";

template <typename Request>
Request Zap(const std::string& fields) {
  return Parsed<Request>("{" + kZap + "," + fields + "}");
}

TEST(Apply, RepeatsItselfFromTheSeedThatItNames) {
  auto request = Zap<v1::ApplyRequest>(R"("trial": 3)");
  const v1::ApplyResponse first = Apply(request).value();
  EXPECT_LT(first.provenance().seed(), uint64_t{1} << 53);
  EXPECT_EQ(first.provenance().game_version(), "NetHack 3.6.7");
  EXPECT_TRUE(first.events(0).has_beam_fired());
  request.set_seed(first.provenance().seed());
  EXPECT_EQ(WriteJson(Apply(request).value()), WriteJson(first));

  request.set_omit_events(true);
  EXPECT_EQ(Apply(request)->events_size(), 0);
  EXPECT_EQ(WriteJson(Apply(request)->end_state()), WriteJson(first.end_state()));
  request.set_trial(4);
  EXPECT_NE(WriteJson(Apply(request)->end_state()), WriteJson(first.end_state()));
}

TEST(Apply, StopsAtALimitOrWhenCancelled) {
  const auto request = Zap<v1::ApplyRequest>(R"("seed": 1)");
  EXPECT_EQ(
      Apply(request, {{.events = 3}}).status(),
      LimitError("events", "past the limit on events, which is 3; omit_events leaves them out"));
  EXPECT_EQ(Apply(request, {{.request_bytes = 9}}).status(),
            LimitError("request size", "past the limit on request size, which is 9"));
  EXPECT_TRUE(absl::IsCancelled(Apply(request, {.cancelled = [] { return true; }}).status()));
}

TEST(ApplyBatch, AnswersEachAsApplyDoesAndSumsTheLimits) {
  v1::ApplyBatchRequest batch;
  *batch.add_requests() = Zap<v1::ApplyRequest>(R"("seed": 1)");
  *batch.add_requests() = Zap<v1::ApplyRequest>(R"("seed": 2)");
  const v1::ApplyBatchResponse response = ApplyBatch(batch).value();
  for (int i : {0, 1}) {
    EXPECT_EQ(WriteJson(response.responses(i)), WriteJson(Apply(batch.requests(i)).value()));
  }

  EXPECT_EQ(ApplyBatch(batch, {{.stacks = 39}}).status().message(),
            "requests[1].scenario.piles[0].items[0]: past the limit on stacks, which is 39");
  const uint64_t events = response.responses(0).events_size() + response.responses(1).events_size();
  EXPECT_TRUE(ApplyBatch(batch, {{.events = events}}).ok());
  EXPECT_TRUE(absl::IsResourceExhausted(ApplyBatch(batch, {{.events = events - 1}}).status()));
  batch.mutable_requests(1)->mutable_scenario()->set_depth(0);
  EXPECT_EQ(ApplyBatch(batch).status().message(),
            "requests[1].scenario.depth: 0 is not within 1 to 100");
}

TEST(Simulate, AnswersEachTallyOnceWithNoneLast) {
  const v1::SimulateResponse response =
      Simulate(Zap<v1::SimulateRequest>(
                   R"("seed": 1, "trials": 2000, "tallies": ["golem", " Golem ", "items.name"])"))
          .value();
  ASSERT_EQ(response.tallies_size(), 2);
  const auto& bins = response.tallies(0).bins();
  ASSERT_GT(bins.size(), 1);
  EXPECT_EQ(bins.rbegin()->value(), "none");
  uint64_t trials = 0;
  for (const v1::Bin& bin : bins) trials += bin.count();
  EXPECT_EQ(trials, 2000);
  EXPECT_TRUE(response.tallies(1).per_stack());
  EXPECT_GT(Simulate(Zap<v1::SimulateRequest>(R"("trials": 1)"))->tallies_size(), 0);
}

TEST(Simulate, RefusesBadRequests) {
  const auto fault = [](const std::string& fields) {
    return Simulate(Zap<v1::SimulateRequest>(fields)).status();
  };
  EXPECT_EQ(fault(R"("tallies": ["stcks"])"),
            InvalidField("tallies[0]", R"(no "stcks" in the tallies; did you mean "stacks"?)"));
  EXPECT_EQ(fault(R"("trials": 0)"), InvalidField("trials", "must be at least 1"));
  EXPECT_EQ(
      fault(R"("trials": 1000000000001)"),
      WithDetails(LimitError("trials", "trials: past the limit on trials, which is 1000000000000"),
                  {.field = "trials"}));
  EXPECT_EQ(fault(R"("trials": 1, "first_trial": 18446744073709551615)"),
            InvalidField("first_trial", "leaves no room for 1 trials below 2^64"));
}

TEST(Catalog, LooksUpGamesTalliesObjectsAndSpecies) {
  EXPECT_EQ(ListRulesets({})->rulesets(0).name(), "nethack-3.6");
  EXPECT_EQ(ListRulesets({})->rulesets_size(), 6);
  EXPECT_GT(ListTallies({})->tallies_size(), 0);

  const auto objects = [](std::string_view json) {
    return ListObjects(Parsed<v1::ListObjectsRequest>(json));
  };
  EXPECT_EQ(objects(R"({"object_class": "Wand"})")->objects_size(), 24);
  EXPECT_THAT(objects(R"({"names": ["long sword"]})")->objects(0).artifacts(),
              ::testing::Contains("Excalibur"));
  EXPECT_EQ(objects(R"({"object_class": "Armour"})")->objects(0).object_class(), "armor");
  EXPECT_EQ(objects(R"({"object_class": "armr"})").status().message(),
            R"(object_class: no "armr" in the classes; did you mean "armor"?)");

  const auto species = ListSpecies(Parsed<v1::ListSpeciesRequest>(R"({"names": ["Jackal"]})"));
  EXPECT_THAT(species->species(0).attacks(), ::testing::ElementsAre("bite:physical:1d2"));
}

TEST(ObservedCases, AreAcceptedAndTheirEndStatesRoundTrip) {
  for (const std::string_view game : RulesetNames()) {
    std::ifstream file("conformance/observed/" + std::string(game) + "/cases.jsonl");
    int cases = 0;
    for (std::string line; std::getline(file, line); ++cases) {
      // The tallies are most of a line, and slow to parse.
      const auto observed =
          nlohmann::json::parse(line.substr(0, line.rfind(',', line.find("\"trials\""))) + "}");
      SCOPED_TRACE(std::string(game) + " " + observed["id"].dump());
      const auto scenario = ReadScenario(Parsed<v1::Scenario>(observed["scenario"].dump()));
      EXPECT_EQ(scenario.status(), absl::OkStatus());
      for (int trial = 0; trial < 10 && scenario.ok(); ++trial) {
        World world = scenario->start;
        Dice dice(1, trial);
        Play play(world, dice);
        PlayOut(scenario->actions, play);
        EXPECT_EQ(CheckRoundTrip(world), absl::OkStatus());
      }
    }
    EXPECT_GT(cases, 100);
  }
}

}  // namespace
}  // namespace polyrules::api
