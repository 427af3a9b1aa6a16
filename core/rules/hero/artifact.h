// How an artifact takes to the hero who touches it.

#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Whether the present body is among the artifact's enemies.
bool IsBaneOf(const Artifact& artifact, const World& world);

// Whether touching it could hurt this hero in some body. With `however_aligned`, also after a
// change of alignment or record.
bool MayObject(const Artifact& artifact, const World& world, bool however_aligned);

struct Reaction {
  bool blasted = false;
  bool evades = false;  // It can't be held at all.
};

// The artifact may blast, which can end a form or kill, and so spoil pointers into the pack.
Reaction React(Item artifact, Play& play);

}  // namespace polyrules
