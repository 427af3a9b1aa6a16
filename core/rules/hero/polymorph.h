#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether a polymorph would put the prompt to this hero.
bool IsAskedForForm(const World& world);

// One polymorph of the hero, from a source that nothing blocked.
void Polymorph(Play& play);

// The same from a blessed potion, in a game where that gives control and a short-lived form.
void PolymorphBriefly(Play& play);

}  // namespace polyrules
