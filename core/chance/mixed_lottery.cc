#include "core/chance/mixed_lottery.h"

#include <utility>

namespace polyrules {

MixedLottery::MixedLottery(Odds of_first, Lottery first, Lottery second)
    : of_first_(of_first), first_(std::move(first)), second_(std::move(second)) {
  std::vector<double> probabilities;
  const auto add = [&](Tickets tickets, double chance) {
    for (const uint16_t value : tickets) {
      if (values_.empty() || values_.back() != value) {
        values_.push_back(value);
        probabilities.push_back(0);
      }
      probabilities.back() += chance / static_cast<double>(tickets.size());
    }
  };
  add(first_.tickets(), of_first.probability());
  add(second_.tickets(), 1 - of_first.probability());
  alias_ = BuildAliasRow(probabilities);
  mask_ = alias_.size() - 1;
}

}  // namespace polyrules
