#pragma once

#include "absl/status/statusor.h"
#include "core/state/actions.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/limits.h"
#include "server/api/read/checker.h"
#include "server/api/read/notes.h"

namespace polyrules::api {

// Validates a scenario into one that the core can trust. What can't be right is INVALID_ARGUMENT
// and what is past a limit RESOURCE_EXHAUSTED, each with the path of its field, which starts at
// `at`. The assumptions in `notes` are whole only after Notes::Explain.
absl::StatusOr<Scenario> ReadScenario(const v1::Scenario& message, const Limits& limits,
                                      const Path& at, Notes& notes);

// The same, for a caller that has no use for the notes.
inline absl::StatusOr<Scenario> ReadScenario(const v1::Scenario& message, const Limits& limits = {},
                                             const Path& at = {}) {
  Notes notes;
  return ReadScenario(message, limits, at, notes);
}

}  // namespace polyrules::api
