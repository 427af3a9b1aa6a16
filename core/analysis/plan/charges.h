#pragma once

#include <cstddef>
#include <vector>

#include "core/catalog/enums.h"
#include "core/chance/dice.h"

namespace polyrules::plan {

inline constexpr int kMostCharges = 50;

// How many zaps are left, as far as the player knows. Any past kMostCharges are left out.
class Charges {
 public:
  Charges() : Charges(0) {}
  explicit Charges(int sure);
  // With `wands` more, each found with some number in `found`, which have given `zapped` zaps in
  // all. They must have been able to.
  Charges(int sure, int wands, Range found, int zapped);

  int least() const;
  int most() const { return static_cast<int>(chances_.size()) - 1; }
  bool is_sure() const { return least() == most(); }
  double mean() const;
  // By the number of zaps.
  const std::vector<double>& chances() const { return chances_; }
  // By how many zaps may yet be left: the chance that there are none.
  std::vector<double> EmptyChances() const;
  int Draw(Dice& dice) const;

 private:
  std::vector<double> chances_;
};

}  // namespace polyrules::plan
