#pragma once

#include <span>
#include <vector>

#include "core/state/actions.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/read/reader.h"

namespace polyrules::api {

// The field `actions`, for the world that has been read. They name items by index in `carried`.
std::vector<Action> ReadActions(const google::protobuf::RepeatedPtrField<v1::Action>& messages,
                                const Path& at, std::span<const Item> carried, Reader& reader);

}  // namespace polyrules::api
