#include "core/analysis/plan/control_variates.h"

#include <algorithm>

namespace polyrules::plan {

void ControlVariates::Add(double weight, Kind kind, int charges) {
  StackValues& values = book_.Base(kind.family);
  sums_[0] += weight * values.Best(kind, std::min(charges, book_.tactics().horizon));
  sums_[1] += weight * values.Kept(kind);
}

void ControlVariates::AddDraw(Kind believed, const Item& drawn, int charges) {
  Kinds& kinds = book_.kinds();
  const Family& family = kinds[believed.family];
  if (family.members.empty()) return;
  const Use use = family.is_fodder ? Use::kFodder : Use::kHeld;
  Add(1, {kinds.FamilyOf(drawn, SightId::kClear, use), drawn.quantity}, charges);
  for (const Family::Member& member : family.members)
    Add(-member.share, {member.family, drawn.quantity}, charges);
}

void ControlVariates::AddMove(Means means, const Item& before, const Item* changed,
                              int32_t units_left, int charges_after) {
  Kinds& kinds = book_.kinds();
  const Kind kind{kinds.FamilyOf(before, SightId::kClear, Use::kFodder), before.quantity};
  if (!kinds[kind.family].is_fodder || kind.quantity > kLargestPortion) return;
  charges_after = std::min(charges_after, book_.tactics().horizon);
  StackValues& values = book_.Base(kind.family);
  const bool is_zap = means == Means::kWand;
  sums_[0] -= is_zap ? values.Zapped(kind, charges_after + 1) : values.Dipped(kind, charges_after);
  sums_[1] -= is_zap ? values.Zapped(kind, 1) : values.Dipped(kind, 0);
  if (units_left == 0) return;
  const Kind after{changed != nullptr ? kinds.FamilyOf(*changed) : kind.family, units_left};
  sums_[0] += values.Best(after, charges_after);
  sums_[1] += values.Kept(after);
}

}  // namespace polyrules::plan
