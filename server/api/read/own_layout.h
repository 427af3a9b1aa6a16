#pragma once

#include <string>
#include <vector>

#include "core/analysis/plan/question.h"
#include "server/api/read/advice_input.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

// Such as "a b; 2c; 2c+d #7". A letter stands for every stack that has it.
std::vector<plan::OwnPortion> ReadOwnLayout(const std::string& text, const AdviceInput& input,
                                            const Path& at, Checker& check);

}  // namespace polyrules::api
