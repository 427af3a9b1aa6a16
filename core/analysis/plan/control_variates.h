#pragma once

#include <array>

#include "core/analysis/plan/price_book.h"

namespace polyrules::plan {

// How much better than expected a play's rolls came out: by what each stack could yet become, and
// by what it is worth as it is. Both have a mean of zero, so taking them off the play's value
// leaves the mean and loses most of the variance. They go by what the stacks really are.
class ControlVariates {
 public:
  using Sums = std::array<double, 2>;

  explicit ControlVariates(PriceBook& book) : book_(book) {}

  const Sums& sums() const { return sums_; }
  void Clear() { sums_ = {}; }

  // A stack that wasn't fully known has been drawn. `believed` is seen with a clear sight.
  void AddDraw(Kind believed, const Item& drawn, int charges);
  // The beam or a potion has acted on fodder. `changed` is null if at most its quantity did.
  void AddMove(Means means, const Item& before, const Item* changed, int32_t units_left,
               int charges_after);

 private:
  void Add(double weight, Kind kind, int charges);

  PriceBook& book_;
  Sums sums_{};
};

}  // namespace polyrules::plan
