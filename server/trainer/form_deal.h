// The hero, the foes and the forms on offer in a Doppelganger's drill.

#pragma once

#include <string>
#include <vector>

#include "core/catalog/ruleset.h"
#include "core/chance/dice.h"
#include "polyrules/v1/scenario.pb.h"

namespace polyrules::trainer {

// One without polymorph control, which has eaten a few species above its level.
v1::Scenario RandomDoppelganger(const Ruleset& ruleset, Dice& dice);

// These leave out the species whose part in a fight the rules don't wholly have, since a grade
// would then teach a wrong lesson.
const Species& RandomFoe(const Ruleset& ruleset, const v1::Hero& hero, Dice& dice);
std::vector<const Species*> RandomForms(const Ruleset& ruleset, const v1::Hero& hero, int count,
                                        Dice& dice);

}  // namespace polyrules::trainer
