#ifndef POLYRULES_SERVER_API_READ_SCENARIO_H_
#define POLYRULES_SERVER_API_READ_SCENARIO_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/state/actions.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/checker.h"
#include "server/api/limits.h"

namespace polyrules::api {

// Validates a scenario into one that the core can trust. What can't be right is INVALID_ARGUMENT
// and what is past a limit RESOURCE_EXHAUSTED, each with the path of its field, which starts at
// `at`. `assumptions` gains a sentence for each thing assumed about what the scenario leaves
// unknown, unless it has that sentence already.
absl::StatusOr<Scenario> ReadScenario(const v1::Scenario& message, const Limits& limits = {},
                                      const Path& at = {},
                                      std::vector<std::string>* assumptions = nullptr);

// For a question that chooses its own actions: clears any that were given, and says so.
void IgnoreActions(v1::Scenario& message, std::vector<std::string>& assumptions);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_READ_SCENARIO_H_
