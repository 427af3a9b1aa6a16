#include "core/analysis/advice/short_rule.h"

#include <algorithm>

namespace polyrules {

ShortRule RuleInShort(const PetPolicy& policy, int tries_left) {
  const auto worth = [&](uint32_t state) { return policy.Value(state, 0); };
  std::vector<uint32_t> open;
  for (uint32_t i = PetChain::kStart; i < policy.chain().states().size(); ++i) {
    if (!policy.chain().states()[i].is_final) open.push_back(i);
  }
  std::ranges::stable_sort(open, std::ranges::greater(), worth);

  // Lowering the bound past a state makes one exception fewer if it is kept, and else one more.
  size_t above_bound = 0;
  int saved = 0;
  int most_saved = 0;
  for (size_t i = 0; i < open.size(); ++i) {
    saved += policy.ShouldChange(open[i], tries_left) ? -1 : 1;
    const bool ends_value = i + 1 == open.size() || worth(open[i + 1]) < worth(open[i]);
    if (ends_value && saved > most_saved) {
      most_saved = saved;
      above_bound = i + 1;
    }
  }

  ShortRule rule;
  if (above_bound > 0) rule.keep_from = worth(open[above_bound - 1]);
  for (size_t i = 0; i < open.size(); ++i) {
    const bool changes = policy.ShouldChange(open[i], tries_left);
    if (changes && i < above_bound) rule.also_changed.push_back(open[i]);
    if (!changes && i >= above_bound) rule.also_kept.push_back(open[i]);
  }
  return rule;
}

}  // namespace polyrules
