#pragma once

#include <string>

#include "testing/piles.h"

// Short ways to write a fight, and to ask what a round does.

namespace polyrules {

inline constexpr const char* kStrike = R"({"strike": {}})";
inline constexpr const char* kNeverMisses = R"("accuracy_bonus": 99)";
inline constexpr int kSturdy = 500;

inline std::string InHand(const std::string& name, const std::string& more = "") {
  return R"("wielded": )" + Stack(name, more);
}
inline std::string InOffhand(const std::string& name, const std::string& more = "") {
  return R"("offhand": )" + Stack(name, more);
}
inline std::string Target(const std::string& species, const std::string& more = "") {
  return Creature(species, And(Field("max_hp", kSturdy), more));
}

// Of a hero who never misses.
inline double MeanDamage(std::string_view game, const std::string& hero,
                         const std::string& target) {
  double mean = 0;
  for (const auto& [hp, chance] :
       Exact(Scene(game, And(hero, kNeverMisses), kStrike, target), "monster.hp"))
    mean += chance * (kSturdy - (hp == "none" ? 0 : std::stoi(hp)));
  return mean;
}

// Of the round's first attack.
inline double ChanceToHit(std::string_view game, const std::string& hero,
                          const std::string& target) {
  return ChanceThat(Scene(game, hero, kStrike, target), [](const Trial& trial) {
    return trial.All<AttackMade>().at(0).blow != Blow::kMissed;
  });
}

}  // namespace polyrules
