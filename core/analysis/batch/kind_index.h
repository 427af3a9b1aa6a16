#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/batch/packing.h"
#include "core/catalog/ruleset.h"
#include "core/chance/dice.h"
#include "core/state/item.h"

namespace polyrules {

// What the tallies read of a stack, beyond its type, units and material.
struct PropertiesRead {
  Details details;
  bool blessing = true;
};

// The details that the batch engine can keep in a kind.
inline constexpr Details kDetailsOfKinds = {Detail::kRingEnchantment, Detail::kCharges,
                                            Detail::kRecharged, Detail::kTimesRead,
                                            Detail::kItemSpecies};

// Numbers the kinds as they turn up.
class KindIndex {
 public:
  KindIndex(const Ruleset& ruleset, PropertiesRead read, Packing packing);

  // A stack without units is kGone. `is_final` says that no beam will hit it again.
  PackedStack Pack(const Item& item, bool is_final = false);
  Item Unpack(PackedStack stack) const;

  // If so, what it has packed is meaningless.
  bool has_overflowed() const { return kinds_.size() > packing_.kind().mask; }
  const std::vector<Item>& kinds() const { return kinds_; }

  // Puts those of one class and blessing side by side, and returns the new number of each.
  std::vector<Kind> Sort();
  // After that, the kinds that a stack of this one can become.
  KindRange FamilyOf(Kind kind) const;

 private:
  Item LastingProperties(const Item& item, bool is_final) const;
  std::pair<ObjectClass, Buc> FamilyKey(const Item& kind) const;

  const Ruleset& ruleset_;
  PropertiesRead read_;
  Packing packing_;
  std::vector<Item> kinds_;
  absl::flat_hash_map<Item, Kind> numbers_;
};

}  // namespace polyrules
