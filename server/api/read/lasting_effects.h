#pragma once

#include "polyrules/v1/state.pb.h"
#include "server/api/read/reader.h"

namespace polyrules::api {

// What the hero's past has left: sins, exercise, bonuses and the like. Defaults depend on the pack
// and form, so those must have been read.
void ReadLastingEffects(const v1::Hero& message, const Path& at, Reader& reader);

}  // namespace polyrules::api
