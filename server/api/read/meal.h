#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/advice/meal_odds.h"
#include "server/api/read/advice_input.h"

namespace polyrules::api {

// What the field `eat` may be: the stack with that letter in the pack, or else the item that it
// describes. What is assumed about it goes into the input's notes.
absl::StatusOr<std::vector<Possibility>> ReadMeal(const std::string& text, AdviceInput& input,
                                                  const Limits& limits);

}  // namespace polyrules::api
