#include "core/analysis/odds/odds.h"

#include <algorithm>

#include "bench/measure.h"
#include "testing/scenarios.h"
#include "testing/statistics.h"

namespace polyrules {
namespace {

void ExactOdds(benchmark::State& state, const std::string& json,
               const std::vector<std::string>& tallies) {
  const Scenario scenario = Given(json);
  const OddsQuestion question{.tallies = Named(tallies)};
  for ([[maybe_unused]] const auto iteration : state) {
    if (ComputeOdds(scenario, question).value().trials > 0) state.SkipWithError("not exact");
  }
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void RegisterOddsBenchmarks() {
  using Names = std::vector<std::string>;
  benchmark::RegisterBenchmark("odds/mixed", ExactOdds, MixedPiles(), Names{"items.name", "golem"});
  benchmark::RegisterBenchmark("odds/polymorph_self", ExactOdds,
                               R"({"actions": [{"polymorph_self": {}}]})",
                               Names{"hero.form", "hero.alive"});
}

}  // namespace polyrules
