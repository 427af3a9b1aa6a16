// What costs in nutrition do, and losses of strength.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

// What the hero lives on: nutrition, or an incantifier's energy.
int Nourishment(const Hero& hero);
// That has gone from one amount to another, which may cost or restore strength.
void FeelHunger(int before, int after, Play& play);
void SetNutrition(int64_t nutrition, Cause cause, Play& play);
// A cost that may make the hero faint or starve.
void PayNourishment(int amount, Cause cause, Play& play);

// Each point that would take strength below 3 costs hit points and their maximum, and may kill.
void LoseStrength(int amount, Cause cause, Play& play);

}  // namespace polyrules
