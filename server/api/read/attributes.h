#pragma once

#include "core/text/screen/character_sheet.h"
#include "polyrules/v1/state.pb.h"

// The six attributes in a message, and the limits that races put on them.
namespace polyrules::api {

ShownAttributes GivenIn(const v1::Attributes& message);
void Set(Attribute attribute, int value, v1::Attributes& message);

// What a scenario may give a hero of this race. A form can have any strength.
Range LimitsOf(Attribute attribute, const Race& race, bool in_form);

// Human, unless that can't have the attributes and another can. Then it is the commonest such race,
// and one that can start with the alignment if there is any. Failing all, Con alone decides.
const Race& LikeliestRace(const Ruleset& ruleset, const ShownAttributes& attributes,
                          v1::Alignment alignment);

}  // namespace polyrules::api
