#pragma once

#include "core/text/screen/screen.h"
#include "polyrules/v1/scenario.pb.h"

namespace polyrules::api {

// Adds what a screen has discovered to the scenario's identified types, looks and materials.
void WriteDiscoveries(const Screen& screen, v1::Scenario& scenario);

// Unless it is there already.
void AddIdentified(const Ruleset& ruleset, ObjectId type, v1::Scenario& scenario);

}  // namespace polyrules::api
