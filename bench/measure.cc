#include "bench/measure.h"

#include "hwy/targets.h"
#include "testing/scenarios.h"
#include "testing/statistics.h"

namespace polyrules {

void Measure(const std::string& name, const Workload& workload) {
  const auto run = [workload](benchmark::State& state) {
    const Scenario scenario = Given(workload.scenario);
    Simulation simulation{.tallies = Named(workload.tallies),
                          .trials = workload.trials,
                          .engine = workload.engine,
                          .threads = workload.threads};
    hwy::SetSupportedTargetsForTest(workload.simd_target);
    for ([[maybe_unused]] const auto iteration : state) {
      benchmark::DoNotOptimize(Simulate(scenario, simulation).value());
      ++simulation.seed;
    }
    hwy::SetSupportedTargetsForTest(0);
    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(workload.trials) *
                            workload.units_per_trial);
  };
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->MeasureProcessCPUTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace polyrules
