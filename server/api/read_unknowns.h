#ifndef POLYRULES_SERVER_API_READ_UNKNOWNS_H_
#define POLYRULES_SERVER_API_READ_UNKNOWNS_H_

#include "core/state/unknowns.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/reader.h"

namespace polyrules::api {

// Turns the reader's doubts and the range of Luck into lotteries, once every item is in its place.
// Leaves the likeliest type of each stack in the world.
Unknowns ReadUnknowns(const v1::Scenario& message, const Path& at, Reader& reader);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_READ_UNKNOWNS_H_
