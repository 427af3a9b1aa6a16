#pragma once

#include "polyrules/v1/state.pb.h"
#include "server/api/read/reader.h"

namespace polyrules::api {

// Adds a monster and its items to the world. Some defaults depend on the hero, who is read first.
void ReadMonster(const v1::Monster& message, const Path& at, Reader& reader);

}  // namespace polyrules::api
