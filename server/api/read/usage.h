#pragma once

#include <cstdint>

#include "polyrules/v1/scenario.pb.h"
#include "server/api/limits.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

// How much of the limits a request has taken so far.
struct Usage {
  uint64_t stacks = 0;
  uint64_t monsters = 0;
  uint64_t actions = 0;
  uint64_t turns = 0;
};

// Adds a scenario's monsters, actions and turns to `usage`, and fails if that passes a limit. Its
// stacks are counted as they are read, since only its text says how many a line stands for.
void Measure(const v1::Scenario& scenario, const Path& at, const Limits& limits, Usage& usage,
             Checker& check);

// Among those that the scenario's items were given.
uint32_t HighestId(const v1::Scenario& scenario);

// Fails if the field `actions` of a session's command passes a limit.
void MeasureActions(const google::protobuf::RepeatedPtrField<v1::Action>& actions, const Path& at,
                    const Limits& limits, Checker& check);

}  // namespace polyrules::api
