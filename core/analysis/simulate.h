#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/histogram.h"
#include "core/analysis/tally.h"
#include "core/rules/play.h"

namespace polyrules {

enum class Engine : uint8_t { kAuto, kScalar, kBatch };

struct Tallies {
  Engine engine{};            // The one that ran.
  std::string why_not_batch;  // Of a scenario that zaps piles, unless the sampler was asked for.
  uint64_t trials = 0;
  std::vector<Histogram> histograms;  // In the order asked.
  // For each of those that is per stack, its part in each batch.
  std::vector<std::vector<Histogram>> by_batch;
};

// Runs `work` on this thread and on up to `threads - 1` others, and returns when all are done.
using RunTogether = std::function<void(int threads, const std::function<void()>& work)>;

struct Simulation {
  std::vector<const Tally*> tallies;
  uint64_t seed = 0;
  uint64_t first_trial = 0;
  uint64_t trials = 0;  // first_trial + trials must not overflow.
  Engine engine{};
  int threads = 1;           // At most this many, the caller's included.
  Interrupt interrupt;       // May be empty. Called from any of the threads.
  RunTogether run_together;  // Default: on threads of its own.
  // If set, it is told the tallies of the trials so far, a few times a second.
  std::function<void(const Tallies&)> progress;
  // None, or the trials of each batch that is counted apart. They add up to `trials`.
  std::vector<uint64_t> batch_sizes;
};

struct OutcomeTables;

// Simulate in two steps, for a caller whose number of trials goes by the engine.
class Simulator {
 public:
  // The scenario must outlive it.
  Simulator(const Scenario& scenario, std::span<const Tally* const> tallies, Engine engine);
  Simulator(const Simulator&) = delete;
  Simulator& operator=(const Simulator&) = delete;
  ~Simulator();

  Engine engine() const { return tables_ ? Engine::kBatch : Engine::kScalar; }
  // `simulation` has the same tallies and engine.
  absl::StatusOr<Tallies> Run(const Simulation& simulation) const;

 private:
  const Scenario& scenario_;
  std::unique_ptr<const OutcomeTables> tables_;
  std::string why_not_batch_;
};

// The result depends on the scenario, tallies, seed, range of trials and engine alone. Fails with
// CANCELLED if interrupted, and FAILED_PRECONDITION if the batch engine is demanded where it
// doesn't apply.
absl::StatusOr<Tallies> Simulate(const Scenario& scenario, const Simulation& simulation);

}  // namespace polyrules
