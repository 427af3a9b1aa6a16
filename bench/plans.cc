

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

void RankFodderOnce(benchmark::State& state) {
  v1::FodderRequest request;
  request.mutable_want()->set_text("magic marker");
  for ([[maybe_unused]] const auto iteration : state) {
    if (!api::Fodder(request).ok()) state.SkipWithError("refused");
  }
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void RegisterPlanBenchmarks() {
  const std::vector<SampleInventory> inventories = SampleInventories();
  benchmark::RegisterBenchmark("plan/horns", PlanOnce, inventories[0].request);
  benchmark::RegisterBenchmark("plan/full_pack", PlanOnce, inventories[1].request);
  v1::PlanRequest by_looks = inventories[1].request;
  by_looks.clear_identify();
  benchmark::RegisterBenchmark("plan/full_pack_by_looks", PlanOnce, by_looks);
  by_looks.set_identify("3");
  benchmark::RegisterBenchmark("plan/full_pack_3_scrolls", PlanOnce, by_looks);
  benchmark::RegisterBenchmark("plan/fodder", RankFodderOnce);
  benchmark::RegisterBenchmark("plan/four_amulets", PlanOnce, inventories.back().request);
}

}  // namespace polyrules
