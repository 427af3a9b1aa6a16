#include "core/analysis/plan/layout_builder.h"

#include <algorithm>
#include <utility>

#include "core/rules/item/golem.h"

namespace polyrules::plan {
namespace {

GolemRisk WithOwnMaterial(Material material, GolemRisk risk) {
  for (GolemRisk::ByMaterial* row : {&risk.seeds, &risk.exposure}) {
    const double own = std::exchange((*row)[Index(Material::kNone)], 0);
    (*row)[Index(material)] += own;
  }
  return risk;
}

double CrossLoss(const GolemRisk& one, const GolemRisk& other) {
  double eaten = 0;
  for (size_t i = 0; i < one.seeds.size(); ++i) {
    eaten += one.seeds[i] * other.exposure[i] + other.seeds[i] * one.exposure[i];
  }
  return eaten;
}

}  // namespace

double LayoutBuilder::Square::Loss(int64_t units, double at_stake) {
  return units > kFewestUnitsForGolem ? at_stake : 0;
}

void LayoutBuilder::Add(Portion portion, const Stack& stack, double gain, const GolemRisk& risk) {
  const GolemRisk own = WithOwnMaterial(stack.material, risk);
  double best = 0;
  double best_at_stake = 0;
  // From the far end, so that a tie goes to an empty square.
  for (int i = std::min(used_, kSquares - 1); i >= 0; --i) {
    const Square& square = squares_[i];
    if (kReach[i] * gain <= best) continue;
    if (stack.merge_key != 0 && std::ranges::count(square.merge_keys, stack.merge_key) > 0)
      continue;
    const double at_stake = square.at_stake + CrossLoss(square.risk, own);
    const double loss = Square::Loss(square.units + portion.units, at_stake) -
                        Square::Loss(square.units, square.at_stake);
    if (const double net = kReach[i] * (gain - loss); net > best) {
      best = net;
      best_at_stake = at_stake;
      portion.square = i;
    }
  }
  if (best == 0) return;

  Square& square = squares_[portion.square];
  square.at_stake = best_at_stake;
  square.units += portion.units;
  if (stack.merge_key != 0) square.merge_keys.push_back(stack.merge_key);
  for (size_t i = 0; i < own.seeds.size(); ++i) {
    square.risk.seeds[i] += own.seeds[i];
    square.risk.exposure[i] += own.exposure[i];
  }
  used_ = std::max(used_, portion.square + 1);
  layout_.push_back(portion);
}

}  // namespace polyrules::plan
