#pragma once

#include <vector>

#include "core/state/world.h"

namespace polyrules::invariants {

// A stack and where it is.
struct Entry {
  static constexpr int kNoPile = -1;

  const Item* item = nullptr;
  int distance = kNoPile;  // Of the pile in which it lies loose.
  int position = 0;        // From the top of that pile.
};

// Every stack of a world, contents included, in order of id.
class Inventory {
 public:
  explicit Inventory(const World& world);

  const std::vector<Entry>& entries() const { return entries_; }
  // Its item is null if there is no such stack.
  Entry Find(ItemId id) const;

 private:
  void Add(const World& world, const Entry& entry);

  std::vector<Entry> entries_;
};

}  // namespace polyrules::invariants
