// Questions as people ask them, each beside a tidy twin.

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>

#include "absl/strings/str_cat.h"
#include "bench/measure.h"
#include "server/api/json/json.h"
#include "server/api/rpc/rpcs.h"
#include "testing/zaps.h"

namespace polyrules {
namespace {

// By its path in the repository.
std::string Contents(const std::string& path) {
  std::ifstream file(POLYRULES_ROOT "/" + path);
  if (!file) std::abort();
  return {std::istreambuf_iterator<char>(file), {}};
}

template <typename Request>
Request Asking(const std::string& scenario, const std::string& more = "") {
  Request request;
  if (!api::ReadJson(absl::StrCat(R"({"scenario": )", scenario, more, "}"), request).ok())
    std::abort();
  return request;
}

void MeasureSimulation(const std::string& name, const std::string& scenario, uint64_t trials,
                       const std::string& more = "") {
  auto request = Asking<v1::SimulateRequest>(scenario, more);
  request.set_trials(trials);
  request.set_threads(1);
  MeasureCall(("twin/" + name).c_str(), api::Simulate, request);
}

std::string OnePileOf(int zaps, const std::string& items, const std::string& more = "") {
  return Zaps(zaps, absl::StrCat(more, R"("piles": [{"items": [)", items, "]}]"));
}

// Tables weigh most in a short run, and draws in a long one.
void RegisterSimulations(const std::string& length, uint64_t trials) {
  const std::string blessed = R"("4 blessed unicorn horns")";
  const auto measure = [&](const std::string& name, const std::string& scenario,
                           const std::string& more = "") {
    MeasureSimulation(absl::StrCat(name, ":", length), scenario, trials, more);
  };
  measure("blessed_horns", OnePileOf(1, blessed));
  measure("horns", OnePileOf(1, R"("4 unicorn horns")"));
  measure("goal", OnePileOf(1, blessed), R"(, "goals": ["magic marker"])");
  measure("luck", OnePileOf(1, blessed, R"("hero": {"luck_range": {}}, )"));
  measure("100_gold", OnePileOf(2, blessed + R"(, "100 uncursed gold pieces")"));
  measure("1000_gold", OnePileOf(2, blessed + R"(, "1000 uncursed gold pieces")"));
  measure("potions", OnePileOf(1, R"("an uncursed potion of speed", "an uncursed potion of oil",
      "an uncursed potion of acid", "an uncursed potion of healing")"));
  measure("looks",
          OnePileOf(1, R"("a milky potion", "a fizzy potion", "a puce potion", "a dark potion")"));
  measure("pack", Contents("bench/inputs/pack-3.6.json"));
  measure("xnethack_pack", Contents("bench/inputs/pack-xnethack.json"));
}

void MeasureRisk(const char* name, const std::string& inventory) {
  v1::RiskRequest request;
  request.set_inventory(inventory);
  request.set_source(v1::SOURCE_POTION);
  MeasureCall(name, api::Risk, request);
}

}  // namespace

void RegisterTwinBenchmarks() {
  RegisterSimulations("short", 100'000);
  RegisterSimulations("long", 3'000'000);

  const std::string adventurer = Contents("examples/adventurer.txt");
  MeasureRisk("twin/risk", adventurer);
  MeasureRisk("twin/milky_risk", adventurer + "j - a milky potion\n");

  const std::string rocks = Contents("bench/inputs/rocks.json");
  const std::string units = R"(, "tallies": ["units"])";
  const auto odds = Asking<v1::OddsRequest>(rocks, units);
  MeasureCall("twin/odds_of_rocks", api::Odds, odds);
  benchmark::RegisterBenchmark("twin/samples_of_rocks", [=](benchmark::State& state) {
    auto request = Asking<v1::SimulateRequest>(rocks, units);
    request.set_trials(api::Odds(odds)->sampled_trials());
    request.set_threads(1);
    RepeatCall(state, api::Simulate, request);
  });
}

}  // namespace polyrules
