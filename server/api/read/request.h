#pragma once

#include "server/api/limits.h"
#include "server/api/read/checker.h"
#include "server/api/read/scenario.h"

namespace polyrules::api {

// Where every RPC starts: a checker that has looked at the request's size and its own fields.
inline Checker CheckRequest(const google::protobuf::Message& request, const Limits& limits) {
  Checker check;
  check.Limit(request.ByteSizeLong(), {}, "request size", limits.request_bytes);
  check.NoUnknownFields(request, {});
  return check;
}

// Puts into a reply the assumptions that can bear on it.
template <typename Response>
void Explain(const Situation& situation, Notes& notes, Response& response) {
  notes.Explain(situation);
  for (std::string& assumption : notes.assumptions) response.add_assumptions(std::move(assumption));
}

// What a reply with tallies depends on.
inline Situation Tallying(const Scenario& scenario, std::span<const Tally* const> tallies = {}) {
  return {scenario.start, scenario.actions, &scenario.unknowns, tallies};
}

// And one with an end state.
inline Situation Playing(const Scenario& scenario) {
  return {scenario.start, scenario.actions, &scenario.unknowns, {}, /*shows_world=*/true};
}

}  // namespace polyrules::api
