#include "core/analysis/simulate.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>

#include "absl/functional/function_ref.h"
#include "core/analysis/batch/batch_runner.h"
#include "core/analysis/batch/outcome_tables.h"
#include "core/analysis/sampler.h"
#include "core/analysis/threads.h"

namespace polyrules {
namespace {

using Clock = std::chrono::steady_clock;

// Long enough to make handing out work free, and short enough to stop promptly.
constexpr auto kSliceTime = std::chrono::milliseconds(1);

constexpr auto kProgressTime = std::chrono::milliseconds(250);

// Hands out the trials in slices, and gathers the counts. Who runs which makes no difference.
class Crew {
 public:
  Crew(const Simulation& simulation, absl::FunctionRef<std::unique_ptr<Runner>()> make_runner,
       Tallies& tallies)
      : simulation_(simulation), make_runner_(make_runner), tallies_(tallies) {}

  // Goes on until all the trials are done, or `deadline` has passed. False if interrupted.
  bool Run(Clock::time_point deadline) {
    // A simulation that is over in a moment isn't worth a thread.
    if (tallies_.trials == 0) Work(simulation_.threads > 1 ? Clock::now() + kSliceTime : deadline);
    if (!interrupted_ && tallies_.trials < simulation_.trials && Clock::now() < deadline) {
      const RunTogether together =
          simulation_.run_together ? simulation_.run_together : OnOwnThreads;
      together(simulation_.threads, [&] { Work(deadline); });
    }
    return !interrupted_;
  }

 private:
  void Work(Clock::time_point deadline) {
    const std::unique_ptr<Runner> runner = make_runner_();
    uint64_t size = runner->grain();
    while (!interrupted_) {
      const auto [first, trials] = Claim(size);
      if (trials == 0) break;
      if (simulation_.interrupt && simulation_.interrupt()) interrupted_ = true;
      // The clock starts after the question, in which a server may have made this thread wait.
      const Clock::time_point start = Clock::now();
      if (interrupted_ || !runner->Run(first, trials)) interrupted_ = true;
      const Clock::time_point end = Clock::now();
      if (end >= deadline) break;
      if (end - start < kSliceTime) size *= 2;
    }
    const std::vector<Histogram> counted = runner->Finish();
    const std::lock_guard lock(mutex_);
    for (size_t i = 0; i < counted.size(); ++i) tallies_.histograms[i].Merge(counted[i]);
  }

  std::pair<uint64_t, uint64_t> Claim(uint64_t most) {
    const std::lock_guard lock(mutex_);
    const uint64_t trials = std::min(most, simulation_.trials - tallies_.trials);
    return {simulation_.first_trial + std::exchange(tallies_.trials, tallies_.trials + trials),
            trials};
  }

  const Simulation& simulation_;
  absl::FunctionRef<std::unique_ptr<Runner>()> make_runner_;
  std::atomic<bool> interrupted_ = false;
  std::mutex mutex_;
  Tallies& tallies_;
};

absl::StatusOr<OutcomeTables> TablesFor(const Scenario& scenario, const Simulation& simulation) {
  if (simulation.engine == Engine::kScalar) return absl::AbortedError("");
  for (const Tally* tally : simulation.tallies) {
    if (!tally->batch_can_count()) {
      return absl::FailedPreconditionError("the batch engine can't count " + tally->name);
    }
  }
  return BuildOutcomeTables(scenario);
}

}  // namespace

absl::StatusOr<Tallies> Simulate(const Scenario& scenario, const Simulation& simulation) {
  const absl::StatusOr<OutcomeTables> tables = TablesFor(scenario, simulation);
  if (!tables.ok() && simulation.engine == Engine::kBatch) return tables.status();
  const auto make_runner = [&]() -> std::unique_ptr<Runner> {
    if (tables.ok()) return MakeBatchRunner(*tables, simulation);
    return std::make_unique<Sampler>(scenario, simulation);
  };
  Tallies tallies{.engine = tables.ok() ? Engine::kBatch : Engine::kScalar,
                  .histograms = std::vector<Histogram>(simulation.tallies.size())};
  Crew crew(simulation, make_runner, tallies);
  for (;;) {
    const auto pause =
        simulation.progress ? Clock::now() + kProgressTime : Clock::time_point::max();
    if (!crew.Run(pause)) return absl::CancelledError("the simulation was cancelled");
    if (tallies.trials == simulation.trials) return tallies;
    simulation.progress(tallies);
  }
}

}  // namespace polyrules
