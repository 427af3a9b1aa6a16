#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "core/env/task.h"
#include "polyrules/v1/environment.pb.h"
#include "server/api/call.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

using EpisodeStarts = google::protobuf::RepeatedPtrField<v1::EpisodeStart>;

struct Openings {
  std::vector<env::Opening> openings;
  std::vector<v1::StartLetters> letters;  // For each.
  size_t bytes = 0;                       // That they take, roughly.
  size_t episode_bytes = 0;               // The most that one adds to an episode.
};

// `at` is the message whose field `starts` they are.
absl::StatusOr<Openings> ReadStarts(const EpisodeStarts& starts,
                                    v1::EnvironmentOptions::TaskCase kind, env::Task& task,
                                    const Call& call, const Path& at);

}  // namespace polyrules::api
