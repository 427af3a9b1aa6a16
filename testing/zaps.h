#pragma once

#include <string>

#include "testing/statistics.h"
// Scenarios and tallies on which the engines are held to one another.

namespace polyrules {

inline Simulation OfPiles(Engine engine, uint64_t trials) {
  return {.tallies = Named({"stacks", "units", "magical_stacks", "golem", "golems", "items.name",
                            "items.quantity", "items.buc", "items.material"}),
          .seed = 42,
          .trials = trials,
          .engine = engine};
}

inline std::string Zaps(int count, const std::string& rest) {
  std::string actions = R"({"zap_piles": {}})";
  for (int i = 1; i < count; ++i) actions += R"(, {"zap_piles": {}})";
  return R"({"actions": [)" + actions + "], " + rest + "}";
}

inline std::string Spills() {
  return Zaps(3, R"("ruleset": "xnethack", "hero": {"luck": -13}, "piles": [{"items": [
      {"name": "boulder"}, {"name": "potion of oil", "quantity": 9},
      {"name": "bag of holding", "buc": "cursed", "contents": [{"name": "apple", "quantity": 30},
          {"name": "sack", "contents": [{"name": "scroll of light", "quantity": 8}]}]},
      {"name": "statue", "species": "newt", "contents": [{"name": "ruby", "copies": 2}]}]}])");
}

// Looks that must differ, one that two piles share, large stacks, and piles that a beam may miss.
inline constexpr const char* kUntidyPiles = R"("piles": [
    {"items": ["3 milky potions", "a fizzy potion", "2 unicorn horns", "an oak wand", "1000 gold pieces",
               {"text": "a puce potion", "candidates": ["potion of speed", "potion of oil", "potion of acid"]}]},
    {"distance": 7, "items": ["2 blessed milky potions", "37 cursed rocks", "a jade ring", "11 arrows"]},
    {"distance": 12, "items": ["a pair of mud boots", "2 red gems", "an uncursed apple"]},
    {"distance": 14, "items": ["a scroll labeled KIRJE"]}])";

}  // namespace polyrules
