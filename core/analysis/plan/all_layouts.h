#pragma once

#include <span>

#include "absl/functional/function_ref.h"
#include "core/analysis/plan/layout.h"

namespace polyrules::plan {

// Whether some layout of any choice of these stacks is wholly reached, and can raise no golem.
bool FitsSafely(std::span<const Stack> stacks);

// Visits layouts, among which is a best one, until `visit` returns false. The stacks
// are sorted. Of layouts that differ only by an exchange of sure squares, one is visited.
void ForEachLayout(std::span<const Stack> stacks, bool may_split,
                   absl::FunctionRef<bool(const Layout&)> visit);

}  // namespace polyrules::plan
