#ifndef POLYRULES_SERVER_API_ENV_READ_TASK_H_
#define POLYRULES_SERVER_API_ENV_READ_TASK_H_

#include <memory>

#include "absl/status/statusor.h"
#include "core/env/task.h"
#include "polyrules/v1/environment.pb.h"
#include "server/api/checker.h"

namespace polyrules::api {

// The task that the options name, with their ruleset.
absl::StatusOr<std::unique_ptr<env::Task>> ReadTask(const v1::EnvironmentOptions& options,
                                                    const Path& at);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_ENV_READ_TASK_H_
