#pragma once

#include "core/state/unknowns.h"
#include "polyrules/v1/session.pb.h"
#include "server/api/read/notes.h"

namespace polyrules::api {

// What each unknown has come out as, in a world that has been drawn and not yet played.
void WriteDrawn(const Unknowns& unknowns, const World& world, const ByStack<Origin>& origins,
                v1::Step& out);

}  // namespace polyrules::api
