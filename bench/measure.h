#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "benchmark/benchmark.h"
#include "core/analysis/simulate.h"

namespace polyrules {

struct Workload {
  std::string scenario;  // JSON.
  std::vector<std::string> tallies;
  Engine engine = Engine::kScalar;
  uint64_t trials = 0;      // In one iteration, which includes building any tables.
  int units_per_trial = 1;  // Stacks, turns or the like, by which the time is divided.
  int threads = 1;
  int64_t simd_target = 0;  // 0 for the best.
};

// Registers a benchmark that simulates a workload, and reports its units as items per second of
// the whole process's CPU time.
void Measure(const std::string& name, const Workload& workload);

void RegisterPileBenchmarks();
void RegisterBodyBenchmarks();
void RegisterOddsBenchmarks();
void RegisterPlanBenchmarks();
void RegisterAdviserBenchmarks();
void RegisterPasteBenchmarks();

}  // namespace polyrules
