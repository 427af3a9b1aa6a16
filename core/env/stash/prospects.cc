#include "core/env/stash/prospects.h"

#include <algorithm>
#include <utility>

#include "core/env/stash/moves.h"
#include "core/rules/item/stack.h"

namespace polyrules::env::stash {

Prospects::Prospects(const State& state, Stack sample, std::vector<Sight> sights,
                     const Worths& zap_prices)
    : state_(state),
      most_units_(sample.units()),
      sights_(std::move(sights)),
      zap_prices_(zap_prices),
      now_(sights_.size()),
      later_(sights_.size()) {
  for (int units = 1; units <= most_units_; ++units)
    fates_[units] = state.tables->FateOf(sample.WithUnits(units));
}

double Prospects::Changed(const Sight& sight, const std::array<Worths, 2>& changes,
                          int units) const {
  return (1 - sight.magical) * changes[0][units] + sight.magical * changes[1][units];
}

double Prospects::Zapped(const Sight& sight, const Worths& later, int units) const {
  const auto [left_alone, shudders] = fates_[units];
  const int most_lost = MostUnitsLost(units);
  double left = 0;
  for (int lost = 1; lost <= most_lost; ++lost) left += later[units - lost];
  return left_alone * later[units] + shudders * left / most_lost +
         (1 - left_alone - shudders) * Changed(sight, changes_later_, units);
}

double Prospects::Identified(const Sight& sight, const Layer& values, int units) const {
  double mean = 0;
  for (const auto& [candidate, chance] : sight.candidates)
    mean += chance * values[candidate][units];
  return mean;
}

void Prospects::Average(const Layer& values, std::array<Worths, 2>& changes) const {
  changes = {};
  for (size_t i = 0; i < sights_.size(); ++i) {
    for (int units = 1; units <= most_units_; ++units) {
      const double value = values[i][sights_[i].stacks ? units : 1];
      changes[0][units] += sights_[i].chances[0] * value;
      changes[1][units] += sights_[i].chances[1] * value;
    }
  }
}

// A sight's candidates come before it, so they have had their turn.
void Prospects::AddSupplies(const Prices& prices) {
  const Supplies& supplies = state_.supplies;
  waiting_ = now_;
  for (int pass = 0; pass <= std::min(supplies.potions, 2); ++pass) {
    for (size_t i = 0; i < sights_.size(); ++i) {
      const Sight& sight = sights_[i];
      for (int units = 1; units <= most_units_; ++units) {
        double& value = now_[i][units];
        if (pass > 0) value = std::max(value, Changed(sight, changes_now_, units) - prices.potion);
        if (supplies.identifications > 0 && !sight.candidates.empty())
          value = std::max(value, Identified(sight, now_, units) - prices.identification);
      }
    }
    Average(now_, changes_now_);
  }
}

void Prospects::Solve(const Prices& prices) {
  const Supplies& supplies = state_.supplies;
  for (size_t i = 0; i < sights_.size(); ++i) {
    for (int units = 1; units <= most_units_; ++units) {
      const double worth = sights_[i].worths[units];
      const double if_hazy = supplies.fixes > 0 ? std::max(worth - prices.fix, 0.0) : 0;
      now_[i][units] = sights_[i].is_hazy ? if_hazy : worth;
    }
  }
  AddSupplies(prices);
  last_ = now_;
  const Range charges = supplies.charges;
  for (int most = 1; most <= charges.high; ++most) {
    empty_ = OddsOfEmpty({std::max(charges.low - (charges.high - most), 0), most}).probability();
    later_.swap(now_);
    changes_later_ = changes_now_;
    for (size_t i = 0; i < sights_.size(); ++i) {
      for (int units = 1; units <= most_units_; ++units) {
        const double zapped = Zapped(sights_[i], later_[i], units) - zap_prices_[units];
        now_[i][units] =
            empty_ * last_[i][units] + (1 - empty_) * std::max(later_[i][units], zapped);
      }
    }
    AddSupplies(prices);
  }
}

Prospect Prospects::Of(size_t sight, int units) const {
  const Sight& own = sights_[sight];
  Prospect prospect{.best = now_[sight][units],
                    .waiting = waiting_[sight][units],
                    .identified = Identified(own, now_, units),
                    .dipped = Changed(own, changes_now_, units)};
  if (state_.supplies.charges.high == 0) return prospect;
  prospect.kept = later_[sight][units];
  prospect.zapped = Zapped(own, later_[sight], units);
  return prospect;
}

}  // namespace polyrules::env::stash
