#pragma once

#include "polyrules/v1/scenario.pb.h"

namespace polyrules::api {

// Puts what `over` gives in place of what `base` has, and adds its lists to those. A field of
// `base` that would then contradict `over`, such as a maximum below the new hit points, gives way.
void Overlay(const v1::Scenario& over, v1::Scenario& base);

}  // namespace polyrules::api
