#pragma once

#include "absl/status/status.h"
#include "core/state/world.h"

namespace polyrules::api {

// For tests and fuzzers: fails unless the world, once written, is accepted as a start and is read
// back with nothing lost.
absl::Status CheckRoundTrip(const World& world);

}  // namespace polyrules::api
