#ifndef POLYRULES_SERVER_API_USAGE_H_
#define POLYRULES_SERVER_API_USAGE_H_

#include <cstdint>

#include "polyrules/v1/scenario.pb.h"
#include "server/api/checker.h"
#include "server/api/limits.h"

namespace polyrules::api {

// How much of the limits a request takes. It is measured before anything is expanded.
struct Usage {
  uint64_t stacks = 0;
  uint64_t monsters = 0;
  uint64_t actions = 0;
  uint64_t turns = 0;
  uint32_t highest_id = 0;  // Among those that items were given.
};

// Adds a scenario to `usage`, and fails if that passes a limit.
void Measure(const v1::Scenario& scenario, const Path& at, const Limits& limits, Usage& usage,
             Checker& check);

// Fails if the field `actions` of a session's command passes a limit.
void MeasureActions(const google::protobuf::RepeatedPtrField<v1::Action>& actions, const Path& at,
                    const Limits& limits, Checker& check);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_USAGE_H_
