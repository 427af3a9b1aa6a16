#pragma once

#include "core/rules/play.h"
// Damage, death and what prevents it. After any of these the hero may be dead.

namespace polyrules {

void LoseHitPoints(int amount, Cause cause, Play& play);

// Whether the hero is so nearly unhurt that a monster's move can't kill, in a game with that mercy.
bool HasReprieve(const World& world);

// Says whether the hero escaped, by life saving or the like.
bool Die(Cause cause, Play& play);

// Whether stoning makes this species a stone golem rather than killing it.
bool TurnsToStoneGolem(const World& world, SpeciesId species);

// Stoning has run its course.
void Petrify(Play& play);

// Bare skin meets something that petrifies.
void TouchPetrifier(Play& play);

// Sliming has run its course.
void TurnToSlime(Play& play);

void Perform(const HurtHero& action, Play& play);

}  // namespace polyrules
