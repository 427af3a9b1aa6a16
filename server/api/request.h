#ifndef POLYRULES_SERVER_API_REQUEST_H_
#define POLYRULES_SERVER_API_REQUEST_H_

#include "server/api/checker.h"
#include "server/api/limits.h"
#include "server/api/read_scenario.h"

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
                              Response& response) {
  std::vector<std::string> assumptions;
  absl::StatusOr<Scenario> scenario = ReadScenario(message, limits, at, &assumptions);
  for (std::string& assumption : assumptions) response.add_assumptions(std::move(assumption));
  return scenario;
}

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_REQUEST_H_
