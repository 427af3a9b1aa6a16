#pragma once

#include "core/analysis/advice/forms.h"
#include "polyrules/v1/advice.pb.h"
#include "server/api/read/advice_input.h"

namespace polyrules::api {

v1::FormAdvice WriteFormAdvice(const FormFacts& facts, const AdviceInput& input);
void WriteMeal(const MealOdds& odds, v1::Meal& out);
void WriteFoe(const Foe& foe, const Ruleset& ruleset, v1::Foe& out);

}  // namespace polyrules::api
