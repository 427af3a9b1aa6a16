#include "core/analysis/plan/fixing.h"

#include <algorithm>

namespace polyrules::plan {

std::vector<uint32_t> DoubtfulFixes(const Kinds& kinds, std::span<const Stack> stacks) {
  std::vector<double> hopes(stacks.size());
  std::vector<uint32_t> doubtful;
  for (uint32_t i = 0; i < stacks.size(); ++i) {
    const Kind kind = stacks[i].kind;
    if (kinds[kind.family].has_one_claim) continue;
    const auto price = [&](int index) {
      if (index == kUnwanted) return 0.0;
      const Want& want = kinds.objective().wants[index];
      return want.value * std::min(kind.quantity, want.cap);
    };
    for (const Family::Member& member : kinds[kind.family].members) {
      const Claim claim = kinds[member.family].claim;
      hopes[i] += member.share * (price(claim.want) - price(claim.fallback));
    }
    if (hopes[i] > 0) doubtful.push_back(i);
  }
  std::ranges::stable_sort(doubtful, std::greater(), [&](uint32_t i) { return hopes[i]; });
  return doubtful;
}

std::vector<uint32_t> ChooseFixes(const Kinds& kinds, std::span<const Stack> stacks) {
  const Objective& objective = kinds.objective();
  std::vector<Holding> holdings;
  holdings.reserve(stacks.size());
  for (const Stack& stack : stacks) {
    const Family& family = kinds[stack.kind.family];
    holdings.push_back({family.has_one_claim ? family.claim : Claim(), stack.kind.quantity});
  }
  std::vector<uint32_t> fixes;
  for (const size_t i : objective.ToFix(holdings)) fixes.push_back(i);
  for (const uint32_t i : DoubtfulFixes(kinds, stacks)) {
    if (std::ssize(fixes) < objective.restore_ability) fixes.push_back(i);
  }
  return fixes;
}

}  // namespace polyrules::plan
