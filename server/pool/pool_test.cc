#include "server/pool/pool.h"

#include <atomic>
#include <latch>
#include <list>
#include <random>
#include <vector>

#include "gtest/gtest.h"

namespace polyrules::pool {
namespace {

using std::chrono::microseconds;

void WaitUntil(const std::function<bool()>& condition) {
  while (!condition()) std::this_thread::sleep_for(microseconds(200));
}

// Work that counts its polls until it is interrupted.
struct Spinner {
  std::shared_ptr<Job> Submit(Pool& pool, const std::string& connection, int threads = 1) {
    const auto work = [this, threads](Job& job) {
      ++starts;
      job.RunTogether(threads, [&] {
        while (!job.ShouldStop()) ++polls;
      });
      return absl::CancelledError();
    };
    const auto done = [this](const absl::Status& status) { code = status.code(); };
    return pool.Submit({.connection = connection}, work, done).value();
  }
  bool IsOver() const { return code != absl::StatusCode::kOk; }

  std::atomic<int> starts = 0;
  std::atomic<int64_t> polls = 0;
  std::atomic<absl::StatusCode> code = absl::StatusCode::kOk;
};

Job::Work Await(std::latch& latch) {
  return [&latch](Job&) {
    latch.wait();
    return absl::OkStatus();
  };
}

Job::Done CountDown(std::latch& latch) {
  return [&latch](const absl::Status& status) {
    EXPECT_TRUE(status.ok());
    latch.count_down();
  };
}

TEST(Pool, NeverRunsMoreThanItsWorkers) {
  std::atomic<int> computing = 0;
  std::atomic<bool> too_many = false;
  std::latch done(40);
  Pool pool({.workers = 3}, microseconds(50));
  for (int i = 0; i < 40; ++i) {
    const auto work = [&](Job& job) {
      job.RunTogether(3, [&] {
        for (int poll = 0; poll < 20 && !job.ShouldStop(); ++poll) {
          if (++computing > 3) too_many = true;
          std::this_thread::sleep_for(microseconds(30));
          --computing;
        }
      });
      return absl::OkStatus();
    };
    ASSERT_TRUE(pool.Submit({.connection = std::to_string(i)}, work, CountDown(done)).ok());
  }
  done.wait();
  EXPECT_FALSE(too_many);
}

TEST(Pool, RunsAShortJobAmongEndlessOnes) {
  std::array<Spinner, 4> spinners;
  std::latch open(0);
  std::latch done(1);
  Pool pool({.workers = 2});
  for (Spinner& spinner : spinners) spinner.Submit(pool, "a", 2);
  for (Spinner& spinner : spinners) WaitUntil([&] { return spinner.polls > 0; });
  ASSERT_TRUE(pool.Submit({.connection = "b"}, Await(open), CountDown(done)).ok());
  done.wait();
  for (const Spinner& spinner : spinners) EXPECT_FALSE(spinner.IsOver());
}

TEST(Pool, AnswersAQueuedJobAtOnceIfItIsStoppedOrDisplaced) {
  std::latch release(1);
  std::latch done(1);
  std::array<Spinner, 3> queued;
  Pool pool({.workers = 1, .queue = 2});
  ASSERT_TRUE(pool.Submit({.connection = "a"}, Await(release), CountDown(done)).ok());
  const std::shared_ptr<Job> first = queued[0].Submit(pool, "b");
  queued[1].Submit(pool, "b");
  queued[2].Submit(pool, "c");
  WaitUntil([&] { return queued[1].code == absl::StatusCode::kResourceExhausted; });
  first->Stop(absl::DeadlineExceededError(""));
  EXPECT_EQ(queued[0].code, absl::StatusCode::kDeadlineExceeded);
  EXPECT_EQ(pool.queued(), 1);
  release.count_down();
}

TEST(Pool, StartsOneLongJobTooManyAgainWhenThereIsRoom) {
  Spinner first;
  Spinner second;
  Pool pool({.workers = 1, .long_calls = 1});
  const std::shared_ptr<Job> job = first.Submit(pool, "a");
  second.Submit(pool, "a");
  WaitUntil([&] { return second.starts == 1 && pool.queued() == 1; });
  job->Stop(absl::DeadlineExceededError(""));
  WaitUntil([&] { return second.starts == 2; });
  EXPECT_EQ(first.starts, 1);
  EXPECT_FALSE(second.IsOver());
}

TEST(Pool, HoldsWhatJobsAllocateToTheBudget) {
  constexpr int kBlock = 64 << 10;
  std::atomic<int> blocks = 0;
  std::atomic<int> most_blocks = 0;
  const auto allocate = [&](int count) {
    return [&, count](Job& job) {
      std::list<std::vector<char>> held;
      while (std::ssize(held) < count && !job.ShouldStop()) {
        held.emplace_back(kBlock);
        most_blocks = std::max(most_blocks.load(), ++blocks);
      }
      blocks -= static_cast<int>(held.size());
      return std::ssize(held) == count ? absl::OkStatus() : absl::CancelledError();
    };
  };
  std::latch done(21);
  const auto refused = [&](const absl::Status& status) {
    EXPECT_EQ(DetailsOf(status).limit, "memory bytes");
    done.count_down();
  };
  Pool pool({.workers = 2, .memory_bytes = uint64_t{100} * kBlock}, microseconds(0));
  ASSERT_TRUE(pool.Submit({}, allocate(90), refused).ok());
  for (int i = 0; i < 20; ++i) ASSERT_TRUE(pool.Submit({}, allocate(60), CountDown(done)).ok());
  done.wait();
  // A job is measured after it allocates, and has yet to free that when its worker moves on.
  EXPECT_LE(most_blocks, 110);
}

TEST(Pool, TellsOfEveryJobOnceUnderRandomStops) {
  std::atomic<int> admitted = 0;
  std::atomic<int> told = 0;
  Pool pool({.workers = 2, .queue = 16, .long_calls = 3}, microseconds(20));
  const auto client = [&](int seed) {
    std::mt19937 random(seed);
    for (int i = 0; i < 500; ++i) {
      const auto work = [polls = random() % 3000](Job& job) {
        job.RunTogether(2, [&] {
          for (size_t poll = 0; poll < polls && !job.ShouldStop();) ++poll;
        });
        return job.is_interrupted() ? absl::CancelledError() : absl::OkStatus();
      };
      const absl::StatusOr<std::shared_ptr<Job>> job = pool.Submit(
          {.connection = std::to_string(seed)}, work, [&](const absl::Status&) { ++told; });
      admitted += job.ok() ? 1 : 0;
      std::this_thread::sleep_for(microseconds(random() % 100));
      if (job.ok() && random() % 2 == 0) (*job)->Stop(absl::CancelledError(""));
    }
  };
  {
    const std::array clients = {std::jthread(client, 1), std::jthread(client, 2),
                                std::jthread(client, 3)};
  }
  WaitUntil([&] { return pool.queued() + pool.running() == 0 && told >= admitted; });
  EXPECT_GT(admitted, 0);
  EXPECT_EQ(told, admitted);
  EXPECT_EQ(pool.memory_bytes(), 0);
}

}  // namespace
}  // namespace polyrules::pool
