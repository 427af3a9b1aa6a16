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

// ReadScenario, with its assumptions put into the reply.
template <typename Response>
absl::StatusOr<Scenario> Read(const v1::Scenario& message, const Limits& limits, const Path& at,
                              Response& response, Notes* shared = nullptr) {
  Notes own;
  Notes& notes = shared != nullptr ? *shared : own;
  absl::StatusOr<Scenario> scenario = ReadScenario(message, limits, at, notes);
  for (std::string& assumption : notes.assumptions) response.add_assumptions(std::move(assumption));
  notes.assumptions.clear();
  return scenario;
}

}  // namespace polyrules::api
