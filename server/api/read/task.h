#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "core/env/task.h"
#include "polyrules/v1/environment.pb.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

// The task that the options name, with their ruleset.
absl::StatusOr<std::unique_ptr<env::Task>> ReadTask(const v1::EnvironmentOptions& options,
                                                    const Path& at);

}  // namespace polyrules::api
