#pragma once

#include "core/text/screen/screen.h"
#include "polyrules/v1/state.pb.h"
#include "server/api/read/notes.h"

namespace polyrules::api {

// Does to an earlier pack what the screen's messages tell of. The notes name those that it can't
// follow.
void FollowPackMessages(const Screen& screen, v1::Hero& hero, Notes& notes);

}  // namespace polyrules::api
