#include "core/analysis/plan/charges.h"

#include <algorithm>
#include <numeric>

namespace polyrules::plan {

Charges::Charges(Range range) : chances_(std::min(range.high, kMostCharges) + 1) {
  for (int zaps = range.low; zaps <= range.high; ++zaps)
    chances_[std::min(zaps, kMostCharges)] += 1.0 / (range.high - range.low + 1);
}

Charges Charges::operator+(const Charges& other) const {
  Charges sum;
  sum.chances_.assign(std::min(most() + other.most(), kMostCharges) + 1, 0);
  for (int own = 0; own <= most(); ++own) {
    for (int others = 0; others <= other.most(); ++others)
      sum.chances_[std::min(own + others, kMostCharges)] += chances_[own] * other.chances_[others];
  }
  return sum;
}

Charges Charges::After(int zapped) const {
  Charges left;
  left.chances_.assign(chances_.begin() + std::min(zapped, most()), chances_.end());
  const double possible = std::accumulate(left.chances_.begin(), left.chances_.end(), 0.0);
  for (double& chance : left.chances_) chance /= possible;
  return left;
}

Charges Charges::Exploding(double chance) const {
  Charges working = *this;
  double whole = 1;  // That it has lasted so far.
  for (int zaps = 0; zaps <= most(); ++zaps) {
    const double has_more = std::accumulate(chances_.begin() + zaps + 1, chances_.end(), 0.0);
    working.chances_[zaps] = whole * (chances_[zaps] + has_more * chance);
    whole *= 1 - chance;
  }
  return working;
}

int Charges::least() const {
  const auto first = std::ranges::find_if(chances_, [](double chance) { return chance > 0; });
  return static_cast<int>(first - chances_.begin());
}

double Charges::mean() const {
  double mean = 0;
  for (int zaps = 0; zaps <= most(); ++zaps) mean += zaps * chances_[zaps];
  return mean;
}

std::vector<double> Charges::EmptyChances() const {
  std::vector<double> empty;
  double this_many_or_more = 0;
  for (int given = most(); given >= 0; --given) {
    this_many_or_more += chances_[given];
    empty.push_back(chances_[given] / this_many_or_more);
  }
  return empty;
}

int Charges::Draw(Dice& dice) const {
  constexpr int kSlices = 1 << 30;
  if (is_sure()) return most();
  double left = static_cast<double>(dice.Between(1, kSlices)) / kSlices;
  for (int zaps = 0; zaps < most(); ++zaps) {
    left -= chances_[zaps];
    if (left <= 0) return zaps;
  }
  return most();
}

}  // namespace polyrules::plan
