#pragma once

#include "core/rules/melee/contact.h"

// What an attack's own dice and damage type do to the round's target, which lives.

namespace polyrules {

// Whether a demon form calls up another in place of its effect, which makes the attack a miss.
bool CallsDemon(Play& play);

void HaveEffect(const Contact& contact, Round& round, Play& play);

bool CanEngulf(const NaturalAttack& attack, const Monster& target, const World& world);
void Engulf(const NaturalAttack& attack, const Round& round, Play& play);

// It ends the form.
void Explode(const NaturalAttack& attack, const Round& round, Play& play);

// Takes hit points, if the amount is above 0.
void Wound(const Round& round, int64_t amount, Play& play);

void Hold(MonsterIndex target, Play& play);

}  // namespace polyrules
