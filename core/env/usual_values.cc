#include <array>
#include <optional>
#include <utility>

#include "core/env/polypile.h"

namespace polyrules::env {

std::vector<int> UsualValues(const Ruleset& ruleset) {
  constexpr auto kValues =
      std::to_array<std::pair<const char*, int>>({{"magic marker", 10},
                                                  {"bag of holding", 6},
                                                  {"magic whistle", 3},
                                                  {"unicorn horn", 2},
                                                  {"wand of death", 8},
                                                  {"wand of teleportation", 3},
                                                  {"wand of digging", 2},
                                                  {"ring of free action", 5},
                                                  {"ring of conflict", 5},
                                                  {"ring of teleport control", 4},
                                                  {"ring of slow digestion", 4},
                                                  {"ring of levitation", 3},
                                                  {"amulet of life saving", 8},
                                                  {"amulet of reflection", 5},
                                                  {"scroll of genocide", 4},
                                                  {"scroll of charging", 3},
                                                  {"scroll of enchant armor", 2},
                                                  {"scroll of enchant weapon", 2},
                                                  {"potion of gain level", 3},
                                                  {"potion of full healing", 2},
                                                  {"potion of gain ability", 2},
                                                  {"cloak of magic resistance", 6},
                                                  {"speed boots", 5},
                                                  {"gauntlets of power", 4}});
  std::vector<int> values(ruleset.objects.size());
  for (const auto& [name, value] : kValues) {
    if (const std::optional<ObjectId> type = ruleset.object_names.Find(name))
      values[Index(*type)] = value;
  }
  return values;
}

}  // namespace polyrules::env
