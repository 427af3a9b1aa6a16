#pragma once

#include "core/state/events.h"
#include "polyrules/v1/events.pb.h"

namespace polyrules::api {

void WriteEvent(const Ruleset& ruleset, const Event& event, v1::Event& out);

}  // namespace polyrules::api
