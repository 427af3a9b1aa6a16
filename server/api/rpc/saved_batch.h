#pragma once

// The episodes of a snapshot.

#include "absl/status/status.h"
#include "core/env/batch.h"
#include "polyrules/v1/environment.pb.h"
#include "server/api/limits.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

void SaveEpisodes(const env::Batch& batch, v1::EnvironmentSnapshot& out);

// The batch was made from the snapshot's options. After a failure it is of no use.
absl::Status LoadEpisodes(const v1::EnvironmentSnapshot& snapshot, const Limits& limits,
                          const Path& at, env::Batch& batch);

}  // namespace polyrules::api
