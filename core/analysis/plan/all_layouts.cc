#include "core/analysis/plan/all_layouts.h"

#include <algorithm>

#include "core/rules/item/golem.h"

namespace polyrules::plan {
namespace {

using Visit = absl::FunctionRef<bool(const Layout&)>;

// A miss or a golem never helps, so it only remains to choose the stacks.
void ForEachSubset(std::span<const Stack> stacks, Visit visit) {
  for (uint32_t chosen = 1; chosen < (1U << stacks.size()); ++chosen) {
    Layout layout;
    bool repeats = false;
    for (uint32_t i = 0; i < stacks.size(); ++i) {
      if ((chosen >> i & 1U) == 0) continue;
      repeats |= i > 0 && stacks[i] == stacks[i - 1] && (chosen >> (i - 1) & 1U) == 0;
      layout.push_back({i, 1, static_cast<int>(layout.size()) % kSureSquares});
    }
    if (!repeats && !visit(layout)) return;
  }
}

// Fills one square after another.
class LayoutEnumerator {
 public:
  LayoutEnumerator(std::span<const Stack> stacks, bool may_split, Visit visit)
      : stacks_(stacks), may_split_(may_split), visit_(visit) {
    for (const Stack& stack : stacks) left_.push_back(stack.kind.quantity);
  }

  // `code` numbers what the square has so far, and `previous` what the one before it has.
  bool Fill(int square, uint32_t stack, int64_t code, int64_t previous) {
    if (stack == stacks_.size()) {
      if (code == 0 || (square < kSureSquares && code > previous)) return true;
      return visit_(layout_) && (square + 1 == kSquares || Fill(square + 1, 0, 0, code));
    }
    return AddPortions(square, stack, code * (stacks_[stack].kind.quantity + 1), previous,
                       left_[stack]);
  }

 private:
  // A stack's portions on one square come largest first.
  bool AddPortions(int square, uint32_t stack, int64_t code, int64_t previous, int32_t largest) {
    if (!Fill(square, stack + 1, code, previous)) return false;
    for (int32_t units = may_split_ ? 1 : stacks_[stack].kind.quantity;
         units <= std::min(largest, left_[stack]); ++units) {
      left_[stack] -= units;
      layout_.push_back({stack, units, square});
      const bool goes_on = AddPortions(square, stack, code + units, previous, units);
      layout_.pop_back();
      left_[stack] += units;
      if (!goes_on) return false;
    }
    return true;
  }

  std::span<const Stack> stacks_;
  bool may_split_;
  Visit visit_;
  std::vector<int32_t> left_;
  Layout layout_;
};

}  // namespace

bool FitsSafely(std::span<const Stack> stacks) {
  return std::ssize(stacks) <= int64_t{kSureSquares} * kFewestUnitsForGolem &&
         std::ranges::all_of(stacks, [](const Stack& stack) { return stack.kind.quantity == 1; });
}

void ForEachLayout(std::span<const Stack> stacks, bool may_split, Visit visit) {
  if (FitsSafely(stacks)) return ForEachSubset(stacks, visit);
  LayoutEnumerator(stacks, may_split, visit).Fill(0, 0, 0, INT64_MAX);
}

}  // namespace polyrules::plan
