#pragma once

#include <string_view>
#include <vector>

#include "core/analysis/situation.h"

namespace polyrules {

// Something of the real games that the rules leave out. docs/limits.md lists the same.
struct Omission {
  std::string_view name;
  std::string_view sentence;  // For a reply's assumptions.
};

std::vector<Omission> AllOmissions();

// Those that can change the answer.
std::vector<Omission> OmissionsIn(const Situation& situation);

// Whether what is eaten does more than the rules know of.
bool MealHasOtherEffects(const Survey& s);

}  // namespace polyrules
