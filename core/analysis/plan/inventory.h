// The stacks that a plan is about, and which of them are fodder.

#pragma once

#include <vector>

#include "core/analysis/plan/question.h"
#include "core/analysis/plan/treasure.h"
#include "core/state/actions.h"

namespace polyrules::plan {

// Why a stack is never zapped.
enum class KeepReason : uint8_t {
  kNone,
  kAsked,
  kEquipped,
  kArtifact,
  kLowersLuck,
  kCannotBeDropped,
  kOfNoUse,
  // The player may release the rest.
  kHasContents,
  kGivesLuck,
  kStrongPet,
  kUntestedWater,
  kTreasure,
  kLabelled,
  kSuspected,
};

// A stack, or alike stacks of fodder that the player can merge.
struct Entry {
  struct Part {
    ItemId id{};
    int32_t quantity = 0;
  };

  Place place;  // Of the first part.
  Item item;    // With the quantity of all. One possibility, if it isn't fully known.
  std::vector<Part> parts;
  KeepReason keep_reason{};
  Treasure treasure{};  // For kTreasure.
  Suspicion suspicion;  // For kLabelled and kSuspected.
  const UnknownType* type = nullptr;
  size_t index_in_type = 0;
  const UnknownBlessing* blessing = nullptr;

  bool IsFodder() const { return keep_reason == KeepReason::kNone; }
  // Whether it is kept out for its own sake.
  bool IsDear() const {
    return IsSpendable() || keep_reason == KeepReason::kAsked ||
           keep_reason == KeepReason::kArtifact;
  }
  Use use() const {
    if (keep_reason == KeepReason::kSuspected) return Use::kHeldUntilKnown;
    return IsFodder() ? Use::kFodder : Use::kHeld;
  }
  bool IsSpendable() const { return keep_reason >= KeepReason::kHasContents; }
  // Its types, with the blessing of `item`.
  std::vector<Possibility> Possibilities() const;
  // The potions of holy water after which it is surely blessed.
  int PotionsToBless() const;
  // Whether its blessing is then still something that a scenario can say.
  bool CanTake(int potions) const;
};

// The hero's pack, and then the piles. It points into the scenario.
using Inventory = std::vector<Entry>;

Inventory TakeInventory(const Scenario& scenario, const Question& question);

// Each potion lifts a curse, or else blesses.
Buc AfterHolyWater(Buc buc, int potions);

// Whether two stacks would merge, but for their names.
bool AreAlike(const Ruleset& ruleset, Item one, const Item& other);

}  // namespace polyrules::plan
