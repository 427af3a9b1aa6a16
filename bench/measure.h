#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "benchmark/benchmark.h"
#include "core/analysis/simulate.h"
#include "server/api/rpc/rpcs.h"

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

// Makes one call after another, in process.
template <typename Request, typename Response>
void RepeatCall(benchmark::State& state,
                absl::StatusOr<Response> (*rpc)(const Request&, const api::Call&),
                const Request& request) {
  for ([[maybe_unused]] const auto iteration : state) {
    if (!rpc(request, {}).ok()) state.SkipWithError("refused");
  }
  state.SetItemsProcessed(state.iterations());
}

// Registers a benchmark that does so.
template <typename Request, typename Response>
void MeasureCall(const char* name,
                 absl::StatusOr<Response> (*rpc)(const Request&, const api::Call&),
                 const Request& request) {
  benchmark::RegisterBenchmark(
      name, [rpc, request](benchmark::State& state) { RepeatCall(state, rpc, request); });
}

void RegisterPileBenchmarks();
void RegisterBodyBenchmarks();
void RegisterOddsBenchmarks();
void RegisterPlanBenchmarks();
void RegisterAdviserBenchmarks();
void RegisterPasteBenchmarks();
void RegisterTwinBenchmarks();

}  // namespace polyrules
