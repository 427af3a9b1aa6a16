

#include "bench/measure.h"
#include "benchmark/benchmark.h"
#include "server/api/rpc/rpcs.h"
#include "testing/polypilers.h"

namespace polyrules {
namespace {

void PlanOnce(benchmark::State& state, const v1::PlanRequest& request) {
  for ([[maybe_unused]] const auto iteration : state) {
    if (!api::Plan(request).ok()) state.SkipWithError("refused");
  }
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void RegisterPlanBenchmarks() {
  const std::vector<SampleInventory> inventories = SampleInventories();
  benchmark::RegisterBenchmark("plan/horns", PlanOnce, inventories[0].request);
  benchmark::RegisterBenchmark("plan/full_pack", PlanOnce, inventories[1].request);
  benchmark::RegisterBenchmark("plan/four_amulets", PlanOnce, inventories.back().request);
}

}  // namespace polyrules
