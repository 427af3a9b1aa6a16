#include "server/pool/scheduler.h"

#include <list>
#include <random>

#include "gtest/gtest.h"

namespace polyrules::pool {
namespace {

constexpr uint64_t kMiB = 1 << 20;
constexpr int kEndless = INT32_MAX;

// Its memory grows evenly over its first `growth` slices.
struct ModelCall : Scheduler::Ticket {
  int slices = 1;
  uint64_t bytes = 0;
  int growth = 1;

  int done = 0;   // Since it last started.
  int spent = 0;  // In all.
  int ended_at = 0;
  absl::StatusCode code{};

  uint64_t held() const { return bytes * std::min(done, growth) / growth; }
};

// One worker, whose clock counts slices.
class Model {
 public:
  explicit Model(const Capacity& capacity) : scheduler(capacity) {}

  ModelCall& Add(const Client& client, const ModelCall& shape,
                 Clock::duration timeout = Clock::duration::max()) {
    ModelCall& call = calls.emplace_back(shape);
    const auto displaced =
        scheduler.Add(call, client, Clock::time_point(std::chrono::milliseconds(now)), timeout);
    call.code = displaced.status().code();
    if (displaced.ok() && *displaced != nullptr)
      End(static_cast<ModelCall&>(**displaced), absl::StatusCode::kResourceExhausted);
    return call;
  }

  void Run(int slices) {
    for (int i = 0; i < slices && !scheduler.tickets().empty(); ++i) RunSlice();
  }

  Scheduler scheduler;
  std::list<ModelCall> calls;
  int now = 0;
  uint64_t most_held = 0;

 private:
  void RunSlice() {
    auto* const call = static_cast<ModelCall*>(scheduler.Next());
    ASSERT_NE(call, nullptr) << "calls are left, and none can run";
    ++now;
    ++call->spent;
    if (++call->done == call->slices) return End(*call, absl::StatusCode::kOk);
    switch (scheduler.Continue(*call, call->held(), /*can_repeat=*/true)) {
      case Scheduler::Verdict::kGoOn: Scheduler::Ready(*call); break;
      case Scheduler::Verdict::kTooLarge: return End(*call, absl::StatusCode::kResourceExhausted);
      case Scheduler::Verdict::kDefer: call->done = 0; return scheduler.Defer(*call);
    }
    uint64_t held = 0;
    for (Scheduler::Ticket* ticket : scheduler.tickets())
      held += static_cast<ModelCall*>(ticket)->held();
    EXPECT_LE(held, scheduler.memory().used());
    most_held = std::max(most_held, scheduler.memory().used());
  }

  void End(ModelCall& call, absl::StatusCode code) {
    call.ended_at = now;
    call.code = code;
    scheduler.Remove(call);
  }
};

Client On(int connection, const std::string& account = "") {
  return {account, account + std::to_string(connection)};
}

TEST(Scheduler, AnswersABurstWithoutWaitingForAllOfIt) {
  Model model({});
  for (int i = 0; i < 150; ++i) model.Add(On(i), {.slices = 35});
  model.Run(kEndless);
  EXPECT_EQ(model.now, 150 * 35);
  const auto is_early = [&](const ModelCall& call) { return call.ended_at <= model.now / 2; };
  EXPECT_GT(std::ranges::count_if(model.calls, is_early), 40);
}

TEST(Scheduler, ServesANewcomerBesideEndlessCalls) {
  for (const uint64_t bytes : {kMiB / 4, 7 * kMiB, 12 * kMiB}) {
    Model model({.workers = 2, .queue = 256, .memory_bytes = 512 * kMiB});
    for (int i = 0; i < 600; ++i) model.Add(On(i % 2), {.slices = kEndless, .bytes = bytes});
    model.Run(20'000);
    const int start = model.now;
    const ModelCall& quick = model.Add(On(2), {});
    const ModelCall& light = model.Add(On(3), {.slices = 35, .bytes = kMiB});
    const ModelCall& heavy = model.Add(On(4), {.slices = 300, .bytes = 100 * kMiB, .growth = 200});
    model.Run(8000);
    EXPECT_LE(quick.ended_at - start, 6);
    EXPECT_LE(light.ended_at - start, 35 * 20) << bytes;
    for (const ModelCall* call : {&quick, &light, &heavy}) {
      EXPECT_GT(call->ended_at, start) << bytes;
      EXPECT_EQ(call->code, absl::StatusCode::kOk);
    }
  }
}

TEST(Scheduler, GivesANewcomerWhatEndlessCallsHaveLeft) {
  Model model({.workers = 2, .memory_bytes = 512 * kMiB});
  for (int i = 0; i < 4; ++i) model.Add(On(0), {.slices = kEndless, .bytes = 100 * kMiB});
  model.Run(2000);
  const ModelCall& heavy = model.Add(On(1), {.slices = 300, .bytes = 100 * kMiB, .growth = 200});
  model.Run(1000);
  EXPECT_GT(heavy.ended_at, 0);
}

TEST(Scheduler, SharesBetweenAccountsHoweverManyConnectionsTheyHave) {
  Model model({});
  for (int i = 0; i < 20; ++i) model.Add(On(i, "many"), {.slices = kEndless});
  const ModelCall& lone = model.Add(On(0, "one"), {.slices = kEndless});
  model.Run(250'000);
  const int before = lone.spent;
  model.Run(1000);
  EXPECT_EQ(lone.spent - before, 500);
}

TEST(Scheduler, TakesAFullQueuesPlaceFromWhoeverHasMost) {
  Model model({.queue = 4});
  for (int i = 0; i < 3; ++i) model.Add(On(0), {});
  const ModelCall& latest = (++model.now, model.Add(On(0), {}));
  EXPECT_EQ(model.Add(On(0), {}).code, absl::StatusCode::kResourceExhausted);
  EXPECT_EQ(latest.code, absl::StatusCode::kOk);
  EXPECT_EQ(model.Add(On(1), {}).code, absl::StatusCode::kOk);
  EXPECT_EQ(latest.code, absl::StatusCode::kResourceExhausted);
  EXPECT_EQ(model.Add(On(1), {}).code, absl::StatusCode::kOk);
  EXPECT_EQ(model.Add(On(1), {}).code, absl::StatusCode::kResourceExhausted);
  EXPECT_EQ(model.scheduler.waiting(), 4);
}

TEST(Scheduler, RefusesOnlyWhatItsOwnBacklogWouldMakeLate) {
  using std::chrono::seconds;
  Model model({});
  model.Add(On(0), {});
  model.now = 400;
  EXPECT_EQ(model.Add(On(0), {}, seconds(1)).code, absl::StatusCode::kResourceExhausted);
  EXPECT_EQ(model.Add(On(0), {}, seconds(2)).code, absl::StatusCode::kOk);
  EXPECT_EQ(model.Add(On(1), {}, seconds(1)).code, absl::StatusCode::kOk);
}

TEST(Scheduler, KeepsItsAnswersInTimeAtTwiceTheLoad) {
  Model model({});
  for (int i = 0; i < 10'000; ++i) {
    model.Add(On(i % 8), {}, std::chrono::seconds(1));
    model.Run(i % 2);
  }
  EXPECT_EQ(model.now, 5000);
  int arrivals = 0;
  for (const ModelCall& call : model.calls) EXPECT_LT(call.ended_at - arrivals++ / 2, 500);
}

TEST(Scheduler, WastesLittleOnHeavyCallsThatMustWait) {
  Model model({.workers = 2, .memory_bytes = 512 * kMiB});
  for (int i = 0; i < 256; ++i)
    model.Add(On(i % 8), {.slices = 300, .bytes = 100 * kMiB, .growth = 200});
  model.Run(kEndless);
  EXPECT_LE(model.most_held, 512 * kMiB);
  EXPECT_LT(model.now, 256 * 330);
}

TEST(Scheduler, EndsEveryCallWithinTheBudget) {
  for (int seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const uint64_t budget = (16 << random() % 8) * kMiB;
    Model model({.workers = 1 + seed % 3, .long_calls = 1 + random() % 20, .memory_bytes = budget});
    for (int i = 0; i < 40; ++i) {
      const int slices = 2 + static_cast<int>(random() % (2 << random() % 12));
      model.Add(On(static_cast<int>(random() % 5), std::to_string(random() % 2)),
                {.slices = slices,
                 .bytes = random() % (kMiB << random() % 11),
                 .growth = 1 + static_cast<int>(random() % (slices - 1))});
      model.Run(static_cast<int>(random() % 100));
    }
    model.Run(1'000'000);
    EXPECT_EQ(model.scheduler.tickets().size(), 0) << seed;
    EXPECT_EQ(model.scheduler.memory().used(), 0) << seed;
    EXPECT_LE(model.most_held, budget) << seed;
    for (const ModelCall& call : model.calls)
      EXPECT_EQ(call.code == absl::StatusCode::kOk, call.bytes <= budget / 4 * 3) << seed;
  }
}

}  // namespace
}  // namespace polyrules::pool
