#pragma once

// How Stash's starts are drawn.

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/env/piling/fodder.h"
#include "core/env/stash/state.h"

namespace polyrules::env::stash {

struct Tier {
  std::string_view name;
  int slots = 0;
  int stacks = 0;
  std::span<const uint8_t> sizes;  // Each is as likely, for a type that stacks.
  int wants = 0;
  // Of the fodder's types and the wants. With none, every type is always known.
  int percent_unknown = 0;
  Range fewest_charges;
  int spread_of_charges = 0;  // It may have up to so many more.
  Range holy_water;
  Range identifications;
  Range potions;
  Range fixes;                   // Where changes are temporary.
  bool has_novice_only = false;  // The first of the heroes, who is as a new game has her.
  bool is_exact = false;
};

std::span<const Tier> Tiers();
inline constexpr std::string_view kDefaultTier = "medium";

// All but the first are held out. Each of those has other starts, and the last two have only wants
// or heroes that the others never have.
enum class DataSplit : uint8_t { kTrain, kTest, kTestWants, kTestHeroes };
inline constexpr auto kSplitNames =
    std::to_array<std::string_view>({"train", "test", "test_wants", "test_heroes"});

// Draws the starts of one tier and split.
class Dealer {
 public:
  Dealer(const World& world, const Tables& tables, const Tier& tier, DataSplit split,
         std::vector<Risks> heroes);

  // All but the stacks, and with no type identified.
  void DealSetting(State& state, Dice& dice) const;
  // All of it.
  void Deal(State& state, Dice& dice) const;

 private:
  void DealWants(State& state, Dice& dice) const;
  void DealAll(State& state, Dice& dice) const;

  const Tables& tables_;
  const Tier& tier_;
  DataSplit split_;
  std::vector<Risks> heroes_;
  Fodder fodder_;
  std::vector<ObjectId> wanted_types_;
};

}  // namespace polyrules::env::stash
