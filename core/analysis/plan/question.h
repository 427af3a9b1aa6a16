#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/analysis/plan/charges.h"
#include "core/analysis/plan/layout.h"

namespace polyrules::plan {

// Part of a layout that the player has made.
struct OwnPortion {
  ItemId item{};
  int32_t units = 0;
  int square = 0;
  bool merges = false;  // With the last alike one on its square.
};

// All that a plan depends on, beside the scenario.
struct Question {
  Objective objective;
  Charges charges;
  int potions = 0;  // Of polymorph.
  int holy_water = 0;
  bool is_whole_pack = false;  // So its staples are the player's last. A list is only the fodder.
  int identifications = kAllIdentified;
  std::vector<ObjectId> discovered;  // Beyond the types that the scenario names.
  absl::flat_hash_set<ItemId> kept;
  absl::flat_hash_set<ItemId> unpaid;
  absl::flat_hash_set<ItemId> spent;  // Fodder, even if a treasure or a container.
  absl::flat_hash_map<ItemId, std::string> labels;
  GolemPrices golem_prices{};
  int portion = 0;                 // The size to split every stack into; 0 leaves it to the plan.
  std::vector<OwnPortion> layout;  // To be reviewed, if there is one.
  std::optional<uint64_t> trials;  // At least 1.
  uint64_t seed = 0;
  int64_t steps = 20'000'000;  // For tables; see OddsBudget.
  Interrupt interrupt;

  Supplies supplies() const { return {charges.most(), potions, identifications}; }
};

}  // namespace polyrules::plan
