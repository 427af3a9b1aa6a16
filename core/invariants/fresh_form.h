#pragma once

#include "core/invariants/audit.h"

namespace polyrules::invariants {

// What a form must be at the moment when it is taken: its species, duration and hit points.
// `hero` is as the events before have left it, and `fifth_answer` what a spent prompt last got.
void CheckFreshForm(const World& world, const Hero& hero, SpeciesId fifth_answer,
                    const FormTaken& taken, Audit& audit);

}  // namespace polyrules::invariants
