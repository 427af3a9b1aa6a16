#ifndef POLYRULES_SERVER_API_READ_ACTIONS_H_
#define POLYRULES_SERVER_API_READ_ACTIONS_H_

#include <span>
#include <vector>

#include "core/state/actions.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/reader.h"

namespace polyrules::api {

// The scenario's actions, for the world that has been read. They name items by index in `carried`.
std::vector<Action> ReadActions(const v1::Scenario& message, const Path& at,
                                std::span<const Item> carried, Reader& reader);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_READ_ACTIONS_H_
