// The counters of exercise, and the checks that settle them.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

void Exercise(Attribute attribute, Play& play);
void Abuse(Attribute attribute, Play& play);

// What a turn of rest exercises, and the check if that is due.
void ExerciseWithTime(Play& play);

}  // namespace polyrules
