#pragma once

#include "core/state/unknowns.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/read/reader.h"

namespace polyrules::api {

// Turns the reader's unresolved items and the range of Luck into lotteries, once every item is in
// its place. Leaves the likeliest type of each stack in the world.
Unknowns ReadUnknowns(const v1::Scenario& message, const Path& at, Reader& reader);

}  // namespace polyrules::api
