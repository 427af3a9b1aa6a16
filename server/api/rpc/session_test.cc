
#include "server/api/rpc/session.h"

#include <fstream>
#include <iterator>

#include "gmock/gmock.h"
#include "server/api/json/json.h"

namespace polyrules::api {
namespace {

using testing::HasSubstr;

constexpr char kScenario[] = R"({"ruleset": "slashem",
    "hero": {"race": "doppelganger", "worn": [{"name": "ring mail"}], "carried": ["a ring of polymorph", "3 potions of booze"]},
    "monster": {"species": "kitten", "tame": true, "distance": 3},
    "piles": [{"items": ["5 unicorn horns", "40 rocks"]}]})";
constexpr std::array kActions = {R"({"zap_piles": {}})", R"({"polymorph_self": {}})",
                                 R"({"wait": {"turns": 700}})", R"({"zap_piles": {}})"};

class SessionTest : public testing::Test {
 protected:
  v1::SessionResponse Send(const v1::SessionRequest& request, const Call& call = {}) {
    v1::SessionResponse response;
    session_.Answer(request, call, response).IgnoreError();
    return response;
  }
  v1::SessionResponse Send(const std::string& json, const Call& call = {}) {
    v1::SessionRequest request;
    EXPECT_EQ(ReadJson("{" + json + "}", request), absl::OkStatus());
    return Send(request, call);
  }
  void Start() {
    ASSERT_TRUE(
        Send(std::string(R"("start": {"seed": 5, "scenario": )") + kScenario + "}").has_step());
  }
  std::string Play(int world) {
    std::string story;
    for (const char* action : kActions) {
      story += WriteJson(Send(R"("world": )" + std::to_string(world) +
                              R"(, "step": {"with_state": true, "actions": [)" + action + "]}")
                             .step());
    }
    return story;
  }
  v1::Snapshot Snapshot() { return Send(R"("snapshot": {})").snapshot(); }
  v1::SessionResponse Restore(const v1::Snapshot& snapshot, int world = 0) {
    v1::SessionRequest request;
    request.set_world(world);
    *request.mutable_restore() = snapshot;
    return Send(request);
  }

  Session session_;
};

std::string Contents(const std::string& path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST_F(SessionTest, GoesAsApplyDoes) {
  Start();
  Play(0);
  v1::ApplyRequest request;
  request.set_seed(5);
  ASSERT_TRUE(ReadJson(kScenario, *request.mutable_scenario()).ok());
  for (const char* action : kActions)
    ASSERT_TRUE(ReadJson(action, *request.mutable_scenario()->add_actions()).ok());
  EXPECT_EQ(WriteJson(Send(R"("state": {})").state()), WriteJson(Apply(request)->end_state()));
}

TEST_F(SessionTest, ForksAndSnapshotsShareAFutureUntilReseeded) {
  Start();
  ASSERT_TRUE(Restore(Snapshot(), 1).has_done());
  Send(R"("fork": {"into": 2})");
  Send(R"("fork": {"into": 3, "reseed": {"seed": 6}})");
  Send(R"("fork": {"into": 4})");
  Send(R"("world": 4, "reseed": {"seed": 6})");
  const std::string future = Play(0);
  EXPECT_EQ(Play(1), future);
  EXPECT_EQ(Play(2), future);
  const std::string other = Play(3);
  EXPECT_NE(other, future);
  EXPECT_EQ(Play(4), other);
}

TEST_F(SessionTest, IsUnchangedByOddsAndByErrors) {
  Start();
  const std::string before = Snapshot().content();
  EXPECT_EQ(Send(R"("odds": {"actions": [{"polymorph_self": {}}], "goals": ["alive"]})")
                .odds()
                .tallies_size(),
            1);
  EXPECT_THAT(
      Send(R"("step": {"actions": [{"zap_piles": {}}, {"dip": {"item": 9}}]})").error().message(),
      HasSubstr("step.actions[1].dip.item"));
  EXPECT_THAT(Send(R"("step": {"actions": [{"zap_piles": {}}]})", {.limits = {.events = 2}})
                  .error()
                  .message(),
              HasSubstr("events"));
  EXPECT_THAT(Send(R"("start": {"scenario": {"ruleset": "rogue"}})").error().message(),
              HasSubstr("start.scenario.ruleset"));
  EXPECT_THAT(Send(R"("world": 7, "state": {})").error().message(), HasSubstr("no world 7"));
  EXPECT_THAT(Send("").error().message(), HasSubstr("command: is missing"));
  EXPECT_EQ(Snapshot().content(), before);
}

TEST_F(SessionTest, HoldsOnlySoManyBytes) {
  Start();
  const Call call{.limits = {.session_bytes = 20'000}};
  int worlds = 1;
  while (Send(R"("fork": {"into": )" + std::to_string(worlds) + "}", call).has_done())
    ASSERT_LT(++worlds, 100);
  Send(R"("world": 1, "drop": {})");
  EXPECT_TRUE(Send(R"("fork": {"into": 500})", call).has_done());
}

TEST_F(SessionTest, RefusesEveryFlippedBitAndALaterVersion) {
  Start();
  v1::Snapshot snapshot = Snapshot();
  for (char& byte : *snapshot.mutable_content()) {
    byte ^= 4;
    ASSERT_EQ(Restore(snapshot).error().code(), static_cast<int>(absl::StatusCode::kDataLoss));
    byte ^= 4;
  }
  EXPECT_EQ(Restore({}).error().code(), static_cast<int>(absl::StatusCode::kDataLoss));
  snapshot.set_version(kSnapshotVersion + 1);
  EXPECT_THAT(Restore(snapshot).error().message(), HasSubstr("restore.version"));
}

// A fixture is never rewritten. A new version of the format gets a new one beside it.
TEST_F(SessionTest, OpensTheFixtureOfEveryVersionWhole) {
  for (uint32_t version = 1; version <= kSnapshotVersion; ++version) {
    const std::string stem = "server/api/rpc/fixtures/snapshot-" + std::to_string(version);
    v1::Snapshot stored;
    v1::SnapshotContent expected;
    ASSERT_EQ(ReadJson(Contents(stem + ".json"), stored), absl::OkStatus());
    ASSERT_EQ(ReadJson(Contents(stem + "-content.json"), expected), absl::OkStatus());
    ASSERT_TRUE(Restore(stored).has_done());
    v1::SnapshotContent opened;
    ASSERT_TRUE(opened.ParseFromString(Snapshot().content()));
    EXPECT_EQ(WriteJson(opened), WriteJson(expected));
  }
}

}  // namespace

}  // namespace polyrules::api
