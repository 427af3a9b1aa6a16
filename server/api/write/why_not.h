#pragma once

#include <optional>
#include <string>

#include "core/analysis/goal.h"
#include "core/state/world.h"

namespace polyrules::api {

// Why polymorph can't make what is wanted, whatever the fodder. Empty if it is not for that.
std::string WhyNeverMade(const WantedItems& wanted, const Ruleset& ruleset);

// What is left to say once there is fodder of its class.
std::string WhyNotFromFodder(const WantedItems& wanted, const World& world);

std::optional<ObjectClass> ClassOf(const WantedItems& wanted, const Ruleset& ruleset);

}  // namespace polyrules::api
