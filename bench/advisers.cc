#include <cstdlib>
#include <string>

#include "bench/measure.h"
#include "benchmark/benchmark.h"
#include "core/analysis/advice/fight.h"
#include "server/api/json/json.h"
#include "server/api/rpc/rpcs.h"
#include "testing/scenarios.h"

namespace polyrules {
namespace {

constexpr const char* kAdventurer = R"("hero": {"level": 12, "max_hp": 90,
    "wielded": {"name": "silver saber", "enchantment": 2},
    "worn": [{"name": "splint mail"}, {"name": "elven cloak"}, {"name": "helm of telepathy"},
             {"name": "leather gloves"}, {"name": "speed boots"}]})";
constexpr const char* kDoppelganger = R"("ruleset": "slashem",
    "hero": {"race": "doppelganger", "level": 12, "energy": 30, "worn": [{"name": "robe"}]})";
constexpr const char* kArmoredPet = R"("monster": {"species": "soldier", "tame": true,
    "wielded": {"name": "spear"},
    "worn": [{"name": "plate mail"}, {"name": "elven cloak"}, {"name": "orcish helm"},
             {"name": "leather gloves"}, {"name": "high boots"}, {"name": "small shield"}]})";

// `scenario` and `more` are fields in JSON.
template <typename Request, typename Response>
void MeasureAdviser(const char* name,
                    absl::StatusOr<Response> (*adviser)(const Request&, const api::Call&),
                    const std::string& scenario, const std::string& more = "") {
  Request request;
  if (!api::ReadJson(R"({"scenario": {)" + scenario + "}" + more + "}", request).ok()) std::abort();
  MeasureCall(name, adviser, request);
}

void RateFights(benchmark::State& state, const std::string& foe) {
  const World world = Given(std::string("{") + kAdventurer + "}").start;
  const SpeciesId species = world.ruleset->species_names.Find(foe).value_or(SpeciesId::kNone);
  const Interrupt never;
  for ([[maybe_unused]] const auto iteration : state) {
    BudgetedEnumerator enumerator({}, 1'000'000, never);
    benchmark::DoNotOptimize(RateFight(world, species, enumerator));
  }
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void RegisterAdviserBenchmarks() {
  const std::string dog = R"("monster": {"species": "large dog", "tame": true})";
  MeasureAdviser("advice/forms:all", api::Forms, kAdventurer);
  MeasureAdviser("advice/forms:one", api::Forms, kAdventurer, R"(, "name": "xorn")");
  MeasureAdviser("advice/risk:potion", api::Risk, kAdventurer, R"(, "source": "potion")");
  MeasureAdviser("advice/risk:youpoly", api::Risk, kDoppelganger, R"(, "youpoly": true)");
  MeasureAdviser("advice/pet:bare", api::Pet, dog);
  MeasureAdviser("advice/pet:armored", api::Pet, kArmoredPet);
  MeasureAdviser("advice/pet:sampled", api::Pet, R"("ruleset": "slashem", )" + dog);
  benchmark::RegisterBenchmark("advice/fight:paper", RateFights, "paper golem");
  benchmark::RegisterBenchmark("advice/fight:iron", RateFights, "iron golem");
}

}  // namespace polyrules
