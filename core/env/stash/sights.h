#pragma once

// What the stacks of a class may become, as the player would see and value it.

#include <array>
#include <vector>

#include "core/env/stash/prospects.h"

namespace polyrules::env::stash {

class Sights {
 public:
  // `wanted` is what one more unit of each want is taken to be worth.
  Sights(const State& state, ObjectClass object_class,
         const std::array<double, kMostWants>& wanted);

  // The stack in the slot, which is of the class, if `claimed` of its units count for its want.
  size_t Add(size_t slot, int claimed);

  const std::vector<Sight>& all() const { return sights_; }

 private:
  // `missing` is the units of its want that it may supply.
  size_t Known(ObjectId type, bool is_hazy, int missing);
  size_t Unknown(uint8_t guise, Lineage lineage, bool is_hazy);
  size_t WantOf(ObjectId type) const;
  int Missing(ObjectId type) const;

  struct Key {
    int price = 0;
    size_t want = 0;
    int missing = 0;
    bool is_magical = false;
    bool stacks = false;
    bool is_hazy = false;

    bool operator==(const Key&) const = default;
  };

  const State& state_;
  const Tables& tables_;
  const std::array<double, kMostWants>& wanted_;
  std::vector<Sight> sights_;
  std::vector<std::pair<Key, size_t>> known_;
};

}  // namespace polyrules::env::stash
