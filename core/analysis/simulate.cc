#include "core/analysis/simulate.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <thread>

#include "absl/functional/function_ref.h"
#include "core/analysis/batch/batch_runner.h"
#include "core/analysis/batch/outcome_tables.h"
#include "core/analysis/sampler.h"

namespace polyrules {
namespace {

using Clock = std::chrono::steady_clock;

// Long enough to make handing out work free, and short enough to stop promptly.
constexpr auto kSliceTime = std::chrono::milliseconds(1);

// Hands out the trials in slices, and gathers the counts. Who runs which makes no difference.
class Crew {
 public:
  Crew(const Simulation& simulation, absl::FunctionRef<std::unique_ptr<Runner>()> make_runner)
      : simulation_(simulation),
        make_runner_(make_runner),
        histograms_(simulation.tallies.size()) {}

  // Nothing if interrupted.
  std::optional<std::vector<Histogram>> Run() {
    {
      std::vector<std::jthread> helpers;
      const Clock::time_point start = Clock::now();
      // A simulation that is over in a moment isn't worth a thread.
      Work([&] {
        if (!helpers.empty() || Clock::now() - start < kSliceTime) return;
        for (int i = 1; i < simulation_.threads; ++i) helpers.emplace_back([this] { Work([] {}); });
      });
    }
    return interrupted_ ? std::nullopt : std::optional(std::move(histograms_));
  }

 private:
  void Work(absl::FunctionRef<void()> before_slice) {
    const std::unique_ptr<Runner> runner = make_runner_();
    uint64_t size = runner->grain();
    while (!interrupted_) {
      const auto [first, trials] = Claim(size);
      if (trials == 0) break;
      before_slice();
      const Clock::time_point start = Clock::now();
      if ((simulation_.interrupt && simulation_.interrupt()) || !runner->Run(first, trials)) {
        interrupted_ = true;
      }
      if (Clock::now() - start < kSliceTime) size *= 2;
    }
    const std::vector<Histogram> counted = runner->Finish();
    const std::lock_guard lock(mutex_);
    for (size_t i = 0; i < counted.size(); ++i) histograms_[i].Merge(counted[i]);
  }

  std::pair<uint64_t, uint64_t> Claim(uint64_t most) {
    const std::lock_guard lock(mutex_);
    const uint64_t trials = std::min(most, simulation_.trials - claimed_);
    return {simulation_.first_trial + std::exchange(claimed_, claimed_ + trials), trials};
  }

  const Simulation& simulation_;
  absl::FunctionRef<std::unique_ptr<Runner>()> make_runner_;
  std::atomic<bool> interrupted_ = false;
  std::mutex mutex_;
  uint64_t claimed_ = 0;
  std::vector<Histogram> histograms_;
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
  std::optional<std::vector<Histogram>> histograms = Crew(simulation, make_runner).Run();
  if (!histograms) return absl::CancelledError("the simulation was cancelled");
  return Tallies{tables.ok() ? Engine::kBatch : Engine::kScalar, *std::move(histograms)};
}

}  // namespace polyrules
