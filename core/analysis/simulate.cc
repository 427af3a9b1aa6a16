#include "core/analysis/simulate.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <optional>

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
class TrialScheduler {
 public:
  TrialScheduler(const Simulation& simulation,
                 absl::FunctionRef<std::unique_ptr<Runner>()> make_runner, Tallies& tallies)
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
  // Some adjoining trials of one batch.
  struct Slice {
    uint64_t first_trial = 0;
    uint64_t trials = 0;
    size_t batch = 0;
  };

  void Work(Clock::time_point deadline) {
    const std::unique_ptr<Runner> runner = make_runner_();
    uint64_t size = runner->grain();
    std::optional<size_t> batch;
    while (!interrupted_) {
      const Slice slice = Claim(size);
      if (slice.trials == 0) break;
      if (batch && *batch != slice.batch) Gather(*runner, *batch);
      batch = slice.batch;
      if (simulation_.interrupt && simulation_.interrupt()) interrupted_ = true;
      // The clock starts after the question, in which a server may have made this thread wait.
      const Clock::time_point start = Clock::now();
      if (interrupted_ || !runner->Run(slice.first_trial, slice.trials)) interrupted_ = true;
      const Clock::time_point end = Clock::now();
      if (end >= deadline) break;
      if (end - start < kSliceTime && slice.trials == size) size *= 2;
    }
    if (batch) Gather(*runner, *batch);
  }

  Slice Claim(uint64_t most) {
    const std::lock_guard lock(mutex_);
    const uint64_t done = tallies_.trials;
    if (done == simulation_.trials) return {};
    const std::vector<uint64_t>& sizes = simulation_.batch_sizes;
    while (batch_end_ == done) batch_end_ += sizes.empty() ? simulation_.trials : sizes[++batch_];
    tallies_.trials += std::min(most, batch_end_ - done);
    return {simulation_.first_trial + done, tallies_.trials - done, batch_};
  }

  void Gather(Runner& runner, size_t batch) {
    const std::vector<Histogram> counted = runner.TakeCounts();
    const std::lock_guard lock(mutex_);
    for (size_t i = 0; i < counted.size(); ++i) {
      tallies_.histograms[i].Merge(counted[i]);
      if (!tallies_.by_batch[i].empty()) tallies_.by_batch[i][batch].Merge(counted[i]);
    }
  }

  const Simulation& simulation_;
  absl::FunctionRef<std::unique_ptr<Runner>()> make_runner_;
  std::atomic<bool> interrupted_ = false;
  std::mutex mutex_;
  Tallies& tallies_;
  // The batch that is being handed out, and the count of trials at its end.
  size_t batch_ = 0;
  uint64_t batch_end_ = simulation_.batch_sizes.empty() ? 0 : simulation_.batch_sizes[0];
};

}  // namespace

Simulator::Simulator(const Scenario& scenario, std::span<const Tally* const> tallies, Engine engine)
    : scenario_(scenario) {
  if (engine == Engine::kScalar) return;
  absl::StatusOr<OutcomeTables> tables = BuildTablesFor(scenario, tallies);
  if (tables.ok()) {
    tables_ = std::make_unique<const OutcomeTables>(*std::move(tables));
  } else {
    why_not_batch_ = std::string(tables.status().message());
  }
}

Simulator::~Simulator() = default;

absl::StatusOr<Tallies> Simulate(const Scenario& scenario, const Simulation& simulation) {
  return Simulator(scenario, simulation.tallies, simulation.engine).Run(simulation);
}

absl::StatusOr<Tallies> Simulator::Run(const Simulation& simulation) const {
  if (!tables_ && simulation.engine == Engine::kBatch)
    return absl::FailedPreconditionError(why_not_batch_);
  const bool zaps = std::ranges::any_of(scenario_.actions, IsAny<ZapPiles>);
  const auto make_runner = [&]() -> std::unique_ptr<Runner> {
    if (tables_) return MakeBatchRunner(*tables_, simulation);
    return std::make_unique<Sampler>(scenario_, simulation);
  };
  Tallies tallies{.engine = engine(),
                  .why_not_batch = zaps ? why_not_batch_ : "",
                  .histograms = std::vector<Histogram>(simulation.tallies.size())};
  for (const Tally* tally : simulation.tallies)
    tallies.by_batch.emplace_back(tally->per_stack() ? simulation.batch_sizes.size() : 0);
  TrialScheduler scheduler(simulation, make_runner, tallies);
  for (;;) {
    const auto pause =
        simulation.progress ? Clock::now() + kProgressTime : Clock::time_point::max();
    if (!scheduler.Run(pause)) return absl::CancelledError("the simulation was cancelled");
    if (tallies.trials == simulation.trials) return tallies;
    simulation.progress(tallies);
  }
}

}  // namespace polyrules
