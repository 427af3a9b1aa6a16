#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "core/env/task.h"
#include "polyrules/v1/environment.pb.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

absl::StatusOr<std::unique_ptr<env::Task>> ReadStash(const v1::StashTask& task,
                                                     const Ruleset& ruleset, const Path& at);

}  // namespace polyrules::api
