#include "core/analysis/plan/line.h"

#include <algorithm>
#include <utility>

#include "core/rules/item/golem.h"

namespace polyrules::plan {
namespace {

Stakes WithOwn(Material material, Stakes stakes) {
  for (Stakes::ByMaterial* row : {&stakes.seeds, &stakes.exposure}) {
    const double own = std::exchange((*row)[Index(Material::kNone)], 0);
    (*row)[Index(material)] += own;
  }
  return stakes;
}

double Between(const Stakes& one, const Stakes& other) {
  double eaten = 0;
  for (size_t i = 0; i < one.seeds.size(); ++i) {
    eaten += one.seeds[i] * other.exposure[i] + other.seeds[i] * one.exposure[i];
  }
  return eaten;
}

}  // namespace

double Line::Square::Loss(int64_t units, double at_stake) {
  return units > kFewestUnitsForGolem ? at_stake : 0;
}

void Line::Offer(Portion portion, const Stack& stack, double gain, const Stakes& stakes) {
  const Stakes own = WithOwn(stack.material, stakes);
  double best = 0;
  double best_at_stake = 0;
  // From the far end, so that a tie goes to an empty square.
  for (int i = std::min(used_, kSquares - 1); i >= 0; --i) {
    const Square& square = squares_[i];
    if (kReach[i] * gain <= best) continue;
    if (stack.likeness != 0 && std::ranges::count(square.likenesses, stack.likeness) > 0) continue;
    const double at_stake = square.at_stake + Between(square.stakes, own);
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
  if (stack.likeness != 0) square.likenesses.push_back(stack.likeness);
  for (size_t i = 0; i < own.seeds.size(); ++i) {
    square.stakes.seeds[i] += own.seeds[i];
    square.stakes.exposure[i] += own.exposure[i];
  }
  used_ = std::max(used_, portion.square + 1);
  layout_.push_back(portion);
}

}  // namespace polyrules::plan
