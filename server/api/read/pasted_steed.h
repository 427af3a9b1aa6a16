#pragma once

#include "core/text/screen/screen.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/read/notes.h"

namespace polyrules::api {

// Seats or unseats the scenario's hero, as the screen shows. `given` is yet to be laid over it.
void WriteShownSteed(const Screen& screen, const v1::Scenario& given, v1::Scenario& scenario,
                     Notes& notes);

}  // namespace polyrules::api
