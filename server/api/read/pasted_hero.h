#pragma once

#include "core/text/screen/screen.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/read/notes.h"

namespace polyrules::api {

// Writes over the scenario those facts of a screen's hero that no item bears on. `given_form` is
// the request's own, which says what a form is where the screen doesn't.
void WriteShownHero(const Screen& screen, const v1::Form& given_form, v1::Scenario& scenario,
                    Notes& notes);

}  // namespace polyrules::api
