#include <atomic>
#include <cstdlib>
#include <new>
#include <string>

#include "core/analysis/batch/batch_runner.h"
#include "core/analysis/sampler.h"
#include "gmock/gmock.h"
#include "testing/scenarios.h"
#include "testing/statistics.h"
#include "testing/zaps.h"

namespace {
std::atomic<uint64_t> allocations = 0;
}  // namespace

void* operator new(size_t size) {
  ++allocations;
  return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

namespace polyrules {
namespace {

// The first run warms the buffers.
void ExpectNoAllocation(Runner& runner) {
  ASSERT_TRUE(runner.Run(0, 20'000));
  const uint64_t before = allocations;
  ASSERT_TRUE(runner.Run(0, 20'000));
  EXPECT_EQ(allocations - before, 0);
  runner.TakeCounts();
}

TEST(Trials, AllocateNothing) {
  const Simulation simulation{.tallies = Named({"items.name", "golem", "units", "hero.form",
                                                "hero.slot.suit", "monster.hp"})};
  const std::string hero =
      R"({"ruleset": "slashem", "monster": {"species": "chameleon", "worn": [{"name": "helmet"}]},
      "hero": {"race": "doppelganger", "intrinsics": ["polymorphitis"], "worn": [{"name": "plate mail"}], "wielded": {"name": "long sword"}, "carried": [{"name": "ruby"}]},
      "actions": [{"dip": {}}, {"youpoly": {"answers": ["xorn"]}}, {"polymorph_self": {}}, {"wait": {"turns": 50}}, {"hurt_hero": {"amount": 99}}]})";
  for (const std::string& json : {MixedPiles("nethack-5.0", 2), hero}) {
    const Scenario scenario = Given(json);
    Sampler sampler(scenario, simulation);
    ExpectNoAllocation(sampler);
  }
  EXPECT_GT(allocations, 0);
}

TEST(Blocks, AllocateNothing) {
  const Simulation simulation{.tallies = Named({"items.name", "golem", "units"})};
  for (const std::string& json : {MixedPiles("nethack-3.6", 2), Zaps(2, kUntidyPiles)}) {
    const OutcomeTables tables = BuildOutcomeTables(Given(json)).value();
    ExpectNoAllocation(*MakeBatchRunner(tables, simulation));
  }
}

}  // namespace

}  // namespace polyrules
