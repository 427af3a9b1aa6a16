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
  explicit Charges(int sure) : Charges(Range{sure, sure}) {}
  // Each number is equally likely.
  explicit Charges(Range range);

  Charges operator+(const Charges& other) const;
  // What is left after so many zaps, given that there were as many.
  Charges After(int zapped) const;
  // The zaps that work, if each try may destroy the wand instead.
  Charges Exploding(double chance) const;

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
