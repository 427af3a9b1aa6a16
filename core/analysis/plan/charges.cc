#include "core/analysis/plan/charges.h"

#include <algorithm>
#include <numeric>

namespace polyrules::plan {

Charges::Charges(int sure) : Charges(sure, 0, {}, 0) {}

Charges::Charges(int sure, int wands, Range found, int zapped) {
  std::vector<double> unseen = {1};
  for (; wands > 0; --wands) {
    std::vector<double> more(unseen.size() + found.high);
    for (size_t total = 0; total < unseen.size(); ++total) {
      for (int own = found.low; own <= found.high; ++own)
        more[total + own] += unseen[total] / (found.high - found.low + 1);
    }
    unseen = std::move(more);
  }
  const double possible = std::accumulate(unseen.begin() + zapped, unseen.end(), 0.0);
  for (int total = zapped; total < std::ssize(unseen); ++total) {
    const int left = std::min(sure + total - zapped, kMostCharges);
    chances_.resize(left + 1);
    chances_[left] += unseen[total] / possible;
  }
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
