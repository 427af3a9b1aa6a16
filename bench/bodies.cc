#include "bench/measure.h"

namespace polyrules {

void RegisterBodyBenchmarks() {
  constexpr uint64_t kTrials = 200'000;
  const std::vector<std::string> of_hero = {"hero.form", "hero.alive"};
  Measure("hero/polymorph_self", {.scenario = R"({"actions": [{"polymorph_self": {}}]})",
                                  .tallies = of_hero,
                                  .trials = kTrials});
  Measure("hero/polymorph_self_in_armor", {.scenario = R"({
      "hero": {"intrinsics": ["polymorph control"], "wielded": {"name": "long sword"},
               "worn": [{"name": "leather armor"}, {"name": "elven cloak"}, {"name": "low boots"},
                        {"name": "orcish helm"}, {"name": "leather gloves"}]},
      "actions": [{"polymorph_self": {}}]})",
                                           .tallies = of_hero,
                                           .trials = kTrials});
  Measure("hero/wait_turn", {.scenario = R"({
      "hero": {"hp": 10, "energy": 0, "worn": [{"name": "ring of polymorph"}, {"name": "ring of polymorph control"}]},
      "actions": [{"wait": {"turns": 1000, "answers": ["xorn"]}}]})",
                             .tallies = of_hero,
                             .trials = kTrials / 100,
                             .units_per_trial = 1000});
  Measure("monster/polymorph", {.scenario = R"({"monster": {"species": "little dog", "tame": true},
      "actions": [{"polymorph_monster": {}}]})",
                                .tallies = {"monster.form", "monster.alive"},
                                .trials = kTrials});
}

}  // namespace polyrules
