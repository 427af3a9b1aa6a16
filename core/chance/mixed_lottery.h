#pragma once

#include <cstdint>
#include <vector>

#include "core/chance/alias.h"
#include "core/chance/lottery.h"
#include "core/chance/odds.h"

namespace polyrules {

// A draw from `first` at some odds, and otherwise from `second`. A sampler makes it with one word.
class alignas(64) MixedLottery {
 public:
  MixedLottery() = default;
  // A lottery may be empty if the odds rule it out.
  MixedLottery(Odds of_first, Lottery first, Lottery second);

  Odds of_first() const { return of_first_; }
  Tickets first() const { return first_.tickets(); }
  Tickets second() const { return second_.tickets(); }

  // Each value has its chance to within 2^-32, if the word is random.
  uint16_t ValueOf(uint32_t word) const {
    return values_[DrawFromAliasRow(alias_.data(), mask_, word)];
  }

 private:
  uint32_t mask_ = 0;
  std::vector<uint32_t> alias_;
  std::vector<uint16_t> values_;
  Odds of_first_;
  Lottery first_;
  Lottery second_;
};

}  // namespace polyrules
