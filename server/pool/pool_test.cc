
#include "server/pool/pool.h"

#include <atomic>
#include <latch>
#include <random>
#include <vector>

#include "gtest/gtest.h"

namespace polyrules::pool {
namespace {

using std::chrono::microseconds;

void WaitUntil(const std::function<bool()>& condition) {
  while (!condition()) std::this_thread::sleep_for(microseconds(200));
}

// Work that counts its polls until it is stopped.
struct Spinner {
  Job::Work Work(int threads = 1) {
    return [this, threads](Job& job) {
      job.RunTogether(threads, [&] {
        while (!job.ShouldStop()) ++polls;
      });
      code = job.stop_status().code();
    };
  }
  bool IsOver() const { return code != absl::StatusCode::kOk; }

  std::atomic<int64_t> polls = 0;
  std::atomic<absl::StatusCode> code = absl::StatusCode::kOk;
};

TEST(Quota, HoldsEachClientToHalf) {
  Quota quota("things", 4);
  Quota::Lease first(quota, "a");
  Quota::Lease second(quota, "b");
  EXPECT_TRUE(absl::IsResourceExhausted(first.Resize(3)));
  EXPECT_TRUE(first.Resize(2).ok());
  EXPECT_TRUE(second.Resize(2).ok());
  EXPECT_TRUE(absl::IsResourceExhausted(Quota::Lease(quota, "c").Resize(1)));
  first.Release();
  EXPECT_TRUE(Quota::Lease(quota, "c").Resize(1).ok());
  EXPECT_EQ(quota.used(), 2);
}

TEST(Quota, DoesNotCountSmallLeases) {
  Quota quota("bytes", 100, /*uncounted=*/10);
  Quota::Lease lease(quota, "a");
  EXPECT_TRUE(lease.Resize(11).ok());
  EXPECT_EQ(quota.used(), 11);
  EXPECT_TRUE(lease.Resize(10).ok());
  EXPECT_EQ(quota.used(), 0);
}

TEST(Pool, NeverRunsMoreThanItsWorkers) {
  std::atomic<int> computing = 0;
  std::atomic<bool> too_many = false;
  std::latch done(40);
  Pool pool({.workers = 3, .slice = microseconds(50)});
  for (int i = 0; i < 40; ++i) {
    const auto work = [&](Job& job) {
      job.RunTogether(3, [&] {
        for (int poll = 0; poll < 20 && !job.ShouldStop(); ++poll) {
          if (++computing > 3) too_many = true;
          std::this_thread::sleep_for(microseconds(30));
          --computing;
        }
      });
      done.count_down();
    };
    ASSERT_TRUE(pool.Submit(std::to_string(i), work).ok());
  }
  done.wait();
  EXPECT_FALSE(too_many);
}

TEST(Pool, TakesLongJobsInTurn) {
  std::mutex mutex;
  std::vector<int> order;
  std::atomic<int> started = 0;
  std::latch done(3);
  Pool pool({.workers = 1, .slice = microseconds(0)});
  for (int i = 0; i < 3; ++i) {
    const auto work = [&, i](Job& job) {
      ++started;
      for (int turns = 0; turns < 20 && !job.ShouldStop();) {
        if (started < 3) continue;
        const std::scoped_lock lock(mutex);
        order.push_back(i);
        ++turns;
      }
      done.count_down();
    };
    ASSERT_TRUE(pool.Submit("a", work).ok());
  }
  done.wait();
  for (size_t i = 3; i < order.size(); ++i) EXPECT_EQ(order[i], order[i - 3]) << i;
}

TEST(Pool, RunsAShortJobAmongEndlessOnes) {
  std::array<Spinner, 4> spinners;
  std::latch done(1);
  Pool pool({.workers = 2});
  for (Spinner& spinner : spinners) ASSERT_TRUE(pool.Submit("a", spinner.Work(2)).ok());
  for (Spinner& spinner : spinners) WaitUntil([&] { return spinner.polls > 0; });
  ASSERT_TRUE(pool.Submit("b", [&](Job&) { done.count_down(); }).ok());
  done.wait();
  for (const Spinner& spinner : spinners) EXPECT_FALSE(spinner.IsOver());
}

TEST(Pool, RefusesWhenTheQueueIsFullAndAnswersAStoppedJobAtOnce) {
  std::latch release(1);
  Spinner queued;
  Pool pool({.workers = 1, .queue = 1});
  ASSERT_TRUE(pool.Submit("a", [&](Job&) { release.wait(); }).ok());
  const std::shared_ptr<Job> job = pool.Submit("b", queued.Work()).value();
  EXPECT_TRUE(absl::IsResourceExhausted(pool.Submit("c", [](Job&) {}).status()));
  job->Stop(absl::DeadlineExceededError(""));
  EXPECT_EQ(queued.code, absl::StatusCode::kDeadlineExceeded);
  EXPECT_EQ(pool.queued(), 0);
  release.count_down();
}

TEST(Pool, TakesOneJobFromEachClientWhileItIsBehind) {
  std::latch release(1);
  Pool pool({.workers = 1, .backlog = std::chrono::milliseconds(0)});
  ASSERT_TRUE(pool.Submit("a", [&](Job&) { release.wait(); }).ok());
  EXPECT_TRUE(pool.Submit("a", [](Job&) {}).ok());
  std::this_thread::sleep_for(microseconds(1));
  EXPECT_TRUE(absl::IsResourceExhausted(pool.Submit("a", [](Job&) {}).status()));
  EXPECT_TRUE(pool.Submit("b", [](Job&) {}).ok());
  release.count_down();
}

TEST(Pool, StopsOneLongJobTooMany) {
  Spinner first;
  Spinner second;
  Pool pool({.workers = 1, .long_calls = 1});
  ASSERT_TRUE(pool.Submit("a", first.Work()).ok());
  ASSERT_TRUE(pool.Submit("b", second.Work()).ok());
  WaitUntil([&] { return second.IsOver(); });
  EXPECT_EQ(second.code, absl::StatusCode::kResourceExhausted);
  EXPECT_FALSE(first.IsOver());
}

TEST(Pool, CallsEveryWorkOnceUnderRandomStops) {
  std::atomic<int> admitted = 0;
  std::atomic<int> called = 0;
  Pool pool({.workers = 2, .queue = 16, .long_calls = 6, .slice = microseconds(20)});
  const auto client = [&](int seed) {
    std::mt19937 random(seed);
    for (int i = 0; i < 500; ++i) {
      const auto work = [&, polls = random() % 300](Job& job) {
        job.RunTogether(2, [&] {
          for (size_t poll = 0; poll < polls && !job.ShouldStop();) ++poll;
        });
        ++called;
      };
      const absl::StatusOr<std::shared_ptr<Job>> job = pool.Submit(std::to_string(seed), work);
      admitted += job.ok() ? 1 : 0;
      std::this_thread::sleep_for(microseconds(random() % 100));
      if (job.ok() && random() % 2 == 0) (*job)->Stop(absl::CancelledError(""));
    }
  };
  {
    const std::array clients = {std::jthread(client, 1), std::jthread(client, 2),
                                std::jthread(client, 3)};
  }
  WaitUntil([&] { return pool.queued() + pool.running() == 0; });
  EXPECT_GT(admitted, 0);
  EXPECT_EQ(called, admitted);
}

}  // namespace

}  // namespace polyrules::pool
