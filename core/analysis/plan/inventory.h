// The stacks that a plan is about, as far as the player knows them.

#pragma once

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "core/analysis/plan/layout.h"
#include "core/state/actions.h"

namespace polyrules::plan {

// Why a stack is never zapped.
enum class KeepReason : uint8_t {
  kNone,
  kAsked,
  kEquipped,
  kHasContents,
  kArtifact,
  kGivesLuck,
  kLowersLuck,
  kCannotBeDropped,
  kOfNoUse
};

class Inventory {
 public:
  struct Entry {
    Place place;
    Item item;  // One possibility, if it isn't fully known.
    KeepReason keep_reason{};
    const UnknownType* type = nullptr;
    size_t index_in_type = 0;
    const UnknownBlessing* blessing = nullptr;

    bool IsKnown() const { return type == nullptr && blessing == nullptr; }
    // The potions of holy water after which it is surely blessed.
    int PotionsToBless() const;
    // Whether its blessing is then still something that a scenario can say.
    bool CanTake(int potions) const;
  };

  // The hero's pack, and then the piles.
  Inventory(const Scenario& scenario, const absl::flat_hash_set<ItemId>& kept, Kinds& kinds);

  const std::vector<Entry>& entries() const { return entries_; }
  const Scenario& scenario() const { return scenario_; }

  // An entry, after so many potions of holy water.
  Stack View(const Entry& entry, int potions) const;
  // A stack that is fully known.
  Stack View(const Item& item, bool is_fodder) const;

 private:
  void Add(Place place, const Item& item, const absl::flat_hash_set<ItemId>& kept);

  const Scenario& scenario_;
  Kinds& kinds_;
  std::vector<Entry> entries_;
};

// Each potion lifts a curse, or else blesses.
Buc AfterHolyWater(Buc buc, int potions);

}  // namespace polyrules::plan
