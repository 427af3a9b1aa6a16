// It links the shared library, and so sees only what a bot does.

#include "polyrules/polyrules.h"

#include <filesystem>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "google/protobuf/descriptor.h"
#include "gtest/gtest.h"

namespace polyrules {
namespace {

using namespace std::chrono_literals;
using absl::StatusCode;
using google::protobuf::Message;
using testing::HasSubstr;

constexpr char kHorns[] =
    R"({"piles": [{"items": ["4 blessed unicorn horns"]}], "actions": [{"zap_piles": {}}]})";

template <typename Request>
Request Read(const std::string& json) {
  return FromJson<Request>(json).value();
}

template <typename Request>
Request OnHorns(const std::string& fields) {
  return Read<Request>(std::string(R"({"scenario": )") + kHorns + "," + fields + "}");
}

v1::SimulateRequest Endless() { return OnHorns<v1::SimulateRequest>(R"("trials": 1e12)"); }

v1::WatchSimulationRequest Watched(const v1::SimulateRequest& simulation) {
  v1::WatchSimulationRequest request;
  *request.mutable_simulation() = simulation;
  return request;
}

std::string Signature(const google::protobuf::Descriptor& request,
                      const google::protobuf::Descriptor& response, bool streams_requests,
                      bool streams_responses) {
  return (streams_requests ? "stream " : "") + std::string(request.name()) + " to " +
         (streams_responses ? "stream " : "") + std::string(response.name());
}

std::set<std::string> RpcsOfTheSchema() {
  std::set<std::string> rpcs;
  for (const auto& entry : std::filesystem::directory_iterator("proto/polyrules/v1")) {
    const google::protobuf::FileDescriptor* file =
        google::protobuf::DescriptorPool::generated_pool()->FindFileByName(
            entry.path().lexically_relative("proto").string());
    EXPECT_NE(file, nullptr) << entry;
    for (int i = 0; file != nullptr && i < file->service_count(); ++i) {
      for (int j = 0; j < file->service(i)->method_count(); ++j) {
        const google::protobuf::MethodDescriptor& rpc = *file->service(i)->method(j);
        rpcs.insert(Signature(*rpc.input_type(), *rpc.output_type(), rpc.client_streaming(),
                              rpc.server_streaming()));
      }
    }
  }
  return rpcs;
}

template <UnaryRequest Request>
absl::Status Send(const Request& request) {
  return Rules().Call(request).status();
}
template <StreamRequest Request>
absl::Status Send(const Request& request) {
  return Rules().Watch(request, [](const auto& /*reply*/) {});
}
absl::Status Send(const v1::SessionRequest& command) { return Session().Call(command).status(); }
absl::Status Send(const v1::EnvironmentRequest& command) {
  return Environments().Call(command).status();
}

// An empty request is either answered, or refused by its own RPC for a field that it lacks.
template <typename Request>
std::string Reach(const Request& empty) {
  const absl::Status status = Send(empty);
  EXPECT_TRUE(status.ok() || (absl::IsInvalidArgument(status) && !FieldOf(status).empty()))
      << Request::descriptor()->name() << ": " << status;
  return Signature(*Request::descriptor(), *ResponseTo<Request>::descriptor(),
                   Rpc<Request>::kKind == RpcKind::kCommands, !UnaryRequest<Request>);
}

TEST(Library, ReachesEveryRpcOfTheSchema) {
  const auto reach_all = [](const auto&... requests) { return std::set{Reach(requests)...}; };
  EXPECT_EQ(std::apply(reach_all, AllRequests()), RpcsOfTheSchema());
}

static_assert(
    std::is_same_v<decltype(Rules().Call(v1::PlanRequest())), absl::StatusOr<v1::PlanResponse>>);
static_assert(!UnaryRequest<v1::Scenario> && !UnaryRequest<v1::SessionRequest> &&
              !UnaryRequest<v1::WatchSimulationRequest>);

TEST(Library, GivesTypedReplies) {
  const auto odds = Rules().Call(OnHorns<v1::OddsRequest>(R"("goals": ["magic marker"])"));
  ASSERT_TRUE(odds.ok()) << odds.status();
  EXPECT_NEAR(odds->tallies(0).values(1).expected(), 0.1275, 1e-4);
  EXPECT_EQ(odds->provenance().polyrules_version(), Version());
}

TEST(Library, TakesAnyRequestAtRunTime) {
  std::vector<std::string> types;
  const auto note = [&](const Message& reply) { types.emplace_back(reply.GetTypeName()); };
  EXPECT_TRUE(Rules().CallAny(v1::ListRulesetsRequest(), note).ok());
  EXPECT_EQ(Rules().CallAny(v1::Scenario(), note).code(), StatusCode::kUnimplemented);
  EXPECT_THAT(types, testing::ElementsAre("polyrules.v1.ListRulesetsResponse"));
}

TEST(Library, IsSharedByThreads) {
  const Rules rules;
  const auto request = OnHorns<v1::SimulateRequest>(R"("trials": 100000, "seed": 1)");
  std::vector<std::string> replies(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(replies.size());
    for (std::string& reply : replies)
      threads.emplace_back([&] { reply = ToJson(rules.Call(request).value()); });
  }
  EXPECT_THAT(replies, testing::Each(ToJson(rules.Call(request).value())));
}

TEST(Library, NamesTheFieldAtFault) {
  const absl::Status status =
      Send(Read<v1::ApplyRequest>(R"({"scenario": {"hero": {"race": "dworf"}}})"));
  EXPECT_EQ(status.code(), StatusCode::kInvalidArgument);
  EXPECT_EQ(FieldOf(status), "hero.race");
  EXPECT_EQ(LimitOf(status), "");
  EXPECT_THAT(std::string(status.message()), HasSubstr("did you mean \"dwarf\""));
}

TEST(Library, NamesTheFieldThatIsNotUtf8) {
  auto request = Read<v1::PlanRequest>(R"({"wants": ["magic marker"]})");
  request.add_wants()->set_text("caf\xe9");
  EXPECT_EQ(FieldOf(Send(request)), "wants[1].text");
}

TEST(Library, HoldsToItsLimits) {
  const auto request = OnHorns<v1::SimulateRequest>(R"("trials": 11)");
  EXPECT_TRUE(Rules::WithLimits({.trials = 11})->Call(request).ok());
  const absl::Status status = Rules::WithLimits({.trials = 10})->Call(request).status();
  EXPECT_EQ(status.code(), StatusCode::kResourceExhausted);
  EXPECT_EQ(LimitOf(status), "trials");
  EXPECT_EQ(LimitOf(Rules::WithLimits({.request_bytes = 9})->Call(request).status()),
            "request size");
}

TEST(Library, RefusesALimitOutOfItsRange) {
  constexpr uint64_t kHuge = UINT64_MAX;
  const std::pair<Limits, const char*> cases[] = {{{.request_bytes = kHuge}, "request_bytes"},
                                                  {{.stacks = kHuge}, "stacks"},
                                                  {{.nesting = kHuge}, "nesting"},
                                                  {{.quantity = kHuge}, "quantity"},
                                                  {{.monsters = kHuge}, "monsters"},
                                                  {{.actions = kHuge}, "actions"},
                                                  {{.turns = kHuge}, "turns"},
                                                  {{.trials = 0}, "trials"},
                                                  {{.events = 0}, "events"},
                                                  {{.odds_steps = 999}, "odds_steps"},
                                                  {{.session_bytes = 0}, "session_bytes"},
                                                  {{.threads = kHuge}, "threads"}};
  for (const auto& [limits, name] : cases)
    EXPECT_EQ(FieldOf(Rules::WithLimits(limits).status()), name);
}

TEST(Library, GivesUpAtATimeout) {
  EXPECT_EQ(Rules().Call(Endless(), {.timeout = 20ms}).status().code(),
            StatusCode::kDeadlineExceeded);
  EXPECT_EQ(Rules().Call(v1::ListRulesetsRequest(), {.timeout = 0s}).status().code(),
            StatusCode::kDeadlineExceeded);
  EXPECT_TRUE(Rules().Call(v1::ListRulesetsRequest(), {.timeout = std::chrono::hours::max()}).ok());
}

TEST(Library, StopsWithItsThread) {
  absl::Status status;
  std::jthread([&](const std::stop_token& stop) {
    status = Rules().Call(Endless(), {.timeout = 1h, .stop = stop}).status();
  }).request_stop();
  EXPECT_EQ(status.code(), StatusCode::kCancelled);
}

TEST(Library, WatchEndsWithTheWhole) {
  const auto request = OnHorns<v1::SimulateRequest>(R"("trials": 1000, "seed": 1)");
  std::string last;
  const auto keep = [&](const v1::WatchSimulationResponse& it) { last = ToJson(it.so_far()); };
  EXPECT_TRUE(Rules().Watch(Watched(request), keep).ok());
  EXPECT_EQ(last, ToJson(Rules().Call(request).value()));
}

TEST(Library, WatchCanBeStoppedOnTheWay) {
  std::stop_source source;
  uint64_t trials = 0;
  const auto stop = [&](const v1::WatchSimulationResponse& reply) {
    trials = reply.so_far().trials();
    if (trials > 0) source.request_stop();
  };
  EXPECT_EQ(Rules().Watch(Watched(Endless()), stop, {.stop = source.get_token()}).code(),
            StatusCode::kCancelled);
  EXPECT_GT(trials, 0);
  EXPECT_LT(trials, Endless().trials());
}

TEST(Library, WatchThrowsWhatItsListenerDoes) {
  const auto fail = [](const Message& /*reply*/) { throw std::out_of_range("enough"); };
  EXPECT_THROW(Rules().Watch(Watched(Endless()), fail).IgnoreError(), std::out_of_range);
}

TEST(Library, ASessionPlaysAsApplyDoes) {
  Session session;
  auto start = Read<v1::SessionRequest>(R"({"start": {"seed": 7}})");
  *start.mutable_start()->mutable_scenario() = Read<v1::Scenario>(kHorns);
  start.mutable_start()->mutable_scenario()->clear_actions();
  ASSERT_TRUE(session.Call(start).ok());

  auto zap = Read<v1::SessionRequest>(
      R"({"tag": 5, "world": 1, "step": {"actions": [{"zap_piles": {}}], "with_state": true}})");
  EXPECT_EQ(session.Call(zap).status().code(), StatusCode::kFailedPrecondition);
  zap.set_world(0);
  EXPECT_EQ(session.Call(zap, {.timeout = 0s}).status().code(), StatusCode::kDeadlineExceeded);

  Session moved = std::move(session);
  const v1::SessionResponse zapped = moved.Call(zap).value();
  const v1::ApplyResponse applied = Rules().Call(OnHorns<v1::ApplyRequest>(R"("seed": 7)")).value();
  EXPECT_EQ(zapped.tag(), 5);
  EXPECT_EQ(ToJson(zapped.step().state()), ToJson(applied.end_state()));
}

TEST(Library, ASessionHasTheLimitsOfItsRules) {
  Session session(Rules::WithLimits({.stacks = 1}).value());
  const auto start = Read<v1::SessionRequest>(
      R"({"start": {"scenario": {"piles": [{"items": ["a dagger", "an apple"]}]}}})");
  EXPECT_EQ(LimitOf(session.Call(start).status()), "stacks");
}

TEST(Library, EnvironmentsFollowABaselineToTheEnd) {
  Environments environments;
  const auto call = [&](const char* json) {
    return environments.Call(Read<v1::EnvironmentRequest>(json));
  };
  EXPECT_EQ(call(R"({"reset": {}})").status().code(), StatusCode::kFailedPrecondition);
  ASSERT_TRUE(call(R"({"open": {"polypile": {}, "count": 1}})")->has_spaces());
  ASSERT_TRUE(call(R"({"reset": {"seeds": [{"seed": 1}]}})")->has_transition());
  v1::Transition transition;
  for (int steps = 0; steps < 10'000 && transition.terminated() != "\1"; ++steps) {
    v1::EnvironmentRequest step;
    *step.mutable_step() = call(R"({"suggest": "rule of thumb"})")->moves();
    transition = environments.Call(step)->transition();
  }
  EXPECT_EQ(transition.terminated(), "\1");
  EXPECT_EQ(transition.rewards_size(), 1);
}

TEST(Library, ReadsAndWritesJson) {
  auto item = Read<v1::Item>(R"({"name": "unicorn horn", "buc": "blessed"})");
  EXPECT_EQ(item.buc(), v1::BUC_BLESSED);
  const std::string json = ToJson(item);
  EXPECT_EQ(Read<v1::Item>(json).SerializeAsString(), item.SerializeAsString());
  EXPECT_EQ(FieldOf(FromJson(R"({"name": "dagger", "buc": "holy"})", item)), "buc");
  EXPECT_EQ(ToJson(item), json);
}

TEST(Library, ReadsAScenarioInEitherForm) {
  EXPECT_EQ(ReadScenario(kHorns)->piles_size(), 1);
  EXPECT_EQ(ReadScenario("a - a dagger \xb3")->text(), "a - a dagger \uFFFD");
  EXPECT_EQ(FieldOf(ReadScenario(R"({"depth": "deep"})").status()), "depth");
}

TEST(Library, ShowsReportsAndOwnsUpToACut) {
  const v1::FormsResponse forms = Rules().Call(v1::FormsRequest()).value();
  const std::string cut = ToText(forms, {.most_rows = 3});
  EXPECT_THAT(cut, HasSubstr("(" + std::to_string(forms.forms_size() - 3) + " more; "));
  EXPECT_THAT(cut, HasSubstr("Assumed:"));
  EXPECT_THAT(ToText(forms), HasSubstr(forms.forms().rbegin()->name()));

  const auto request = OnHorns<v1::ApplyRequest>(R"("seed": 1)");
  EXPECT_THAT(ToText(Rules().Call(request).value(), {.request = &request}),
              HasSubstr("Action 1: zap piles"));
}

}  // namespace
}  // namespace polyrules
