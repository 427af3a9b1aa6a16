#include <numeric>

#include "absl/strings/str_cat.h"
#include "bench/measure.h"
#include "core/analysis/batch/lanes.h"
#include "hwy/targets.h"
#include "testing/scenarios.h"

namespace polyrules {
namespace {

constexpr int kMixedStacks = 70;

// The floor under the batch engine: its generator alone, one word for each stack.
void RandomBits(benchmark::State& state, int64_t simd_target) {
  constexpr size_t kLanes = 1024;
  hwy::SetSupportedTargetsForTest(simd_target);
  LaneRows trials(1, kLanes);
  std::iota(trials[0], trials[0] + kLanes, 0);
  WordRows words(1, kLanes);
  words.Start(0, trials[0], kLanes);
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(words.Next());
  hwy::SetSupportedTargetsForTest(0);
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(kLanes));
}

// As many trials as take about a tenth of a second.
Workload Piles(Engine engine, const std::string& scenario, int stacks, int zaps = 1) {
  const uint64_t stacks_in_all = (engine == Engine::kBatch ? 60'000'000 : 4'000'000) / zaps;
  return {scenario, {"items.name", "golem"}, engine, stacks_in_all / stacks, stacks};
}

void RegisterEngine(const std::string& name, Engine engine) {
  const Workload mixed = Piles(engine, MixedPiles(), kMixedStacks);
  Measure(name + "/mixed", mixed);
  Workload threaded = mixed;
  threaded.threads = 2;
  Measure(name + "/two_threads", threaded);
  Workload all_tallies = mixed;
  all_tallies.tallies = {"stacks", "units",      "magical_stacks", "golem",
                         "golems", "items.name", "items.quantity", "items.buc"};
  Measure(name + "/all_tallies", all_tallies);
  Measure(name + "/three_zaps", Piles(engine, MixedPiles("nethack-3.6", 3), kMixedStacks, 2));

  Measure(
      name + "/stacks:1",
      Piles(engine,
            R"({"piles": [{"items": [{"name": "unicorn horn"}]}], "actions": [{"zap_piles": {}}]})",
            1, 4));
  Measure(name + "/stacks:10", Piles(engine, MixedPiles("nethack-3.6", 1, 1, 1), 10));
  for (const int copies : {14, 143}) {
    Measure(absl::StrCat(name, "/stacks:", copies * kMixedStacks),
            Piles(engine, MixedPiles("nethack-3.6", 1, copies), copies * kMixedStacks));
  }
}

}  // namespace

void RegisterPileBenchmarks() {
  benchmark::RegisterBenchmark("bits/mixed", RandomBits, 0);
  RegisterEngine("scalar", Engine::kScalar);
  RegisterEngine("batch", Engine::kBatch);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    const std::string suffix = absl::StrCat("/simd:", hwy::TargetName(target));
    Workload workload = Piles(Engine::kBatch, MixedPiles(), kMixedStacks);
    workload.simd_target = target;
    benchmark::RegisterBenchmark(("bits" + suffix).c_str(), RandomBits, target);
    Measure("batch" + suffix, workload);
  }
  for (const std::string_view game : RulesetNames().subspan(1)) {
    Measure("batch/game:" + std::string(game),
            Piles(Engine::kBatch, MixedPiles(game), kMixedStacks));
  }
}

}  // namespace polyrules
