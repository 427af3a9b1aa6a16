#include "core/analysis/plan/layout_builder.h"

#include <algorithm>
#include <utility>

#include "core/rules/item/golem.h"

namespace polyrules::plan {

PileRisk::Stake::Stake(const GolemRisk& of_kind, Material material, const GolemPrices& prices)
    : risk(of_kind) {
  for (GolemRisk::ByMaterial* row : {&risk.seeds, &risk.exposure}) {
    const double own = std::exchange((*row)[Index(Material::kNone)], 0);
    (*row)[Index(material)] += own;
  }
  for (size_t i = 0; i < prices.size(); ++i) risk.own_loss += risk.seeds[i] * prices[i];
}

double PileRisk::LossOf(int64_t units, double at_stake) {
  return units > kFewestUnitsForGolem ? at_stake : 0;
}

double PileRisk::AtStakeWith(const Stake& stake) const {
  double at_stake = at_stake_ + stake.risk.own_loss;
  for (size_t i = 0; units_ > 0 && i < risk_.seeds.size(); ++i)
    at_stake += risk_.seeds[i] * stake.risk.exposure[i] + stake.risk.seeds[i] * risk_.exposure[i];
  return at_stake;
}

double PileRisk::AddedLoss(const Stake& stake, int32_t units) const {
  if (units_ + units <= kFewestUnitsForGolem) return 0;
  return AtStakeWith(stake) - loss();
}

void PileRisk::Add(const Stake& stake, int32_t units) {
  at_stake_ = AtStakeWith(stake);
  units_ += units;
  for (size_t i = 0; i < risk_.seeds.size(); ++i) {
    risk_.seeds[i] += stake.risk.seeds[i];
    risk_.exposure[i] += stake.risk.exposure[i];
  }
}

bool LayoutBuilder::Add(Portion portion, double gain, const PileRisk::Stake& stake) {
  double best = 0;
  for (int i = 0; i <= std::min(used_, kSquares - 1); ++i) {
    // A tie goes to the farther square, which is emptier.
    if (kReach[i] * gain < best) break;
    const double net = kReach[i] * (gain - squares_[i].AddedLoss(stake, portion.units));
    if (net <= 0 || net < best) continue;
    best = net;
    portion.square = i;
  }
  if (best == 0) return false;
  squares_[portion.square].Add(stake, portion.units);
  used_ = std::max(used_, portion.square + 1);
  layout_.push_back(portion);
  return true;
}

}  // namespace polyrules::plan
