#pragma once

#include "absl/status/status.h"
#include "core/text/screen/screen.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/limits.h"
#include "server/api/read/notes.h"

namespace polyrules::api {

// Adds a screen's items to the hero, to their containers and as piles, and notes their lines. A bag
// keeps what it held `before`, if that isn't null, unless the screen says otherwise.
absl::Status AddPastedItems(const Screen& screen, const v1::Scenario* before, const Limits& limits,
                            v1::Scenario& scenario, Notes& notes);

}  // namespace polyrules::api
