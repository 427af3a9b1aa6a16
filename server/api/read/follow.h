#pragma once

#include "absl/status/status.h"
#include "core/text/screen/screen.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/limits.h"
#include "server/api/read/notes.h"

// Follows one game from screen to screen.
namespace polyrules::api {

// Writes what still holds of `before` when the screen is shown, for the screen's own facts and
// items to go over. It fails if they are of different games.
absl::Status CarryOver(const v1::Scenario& before, const Screen& screen, const Limits& limits,
                       v1::Scenario& out, Notes& notes);

}  // namespace polyrules::api
