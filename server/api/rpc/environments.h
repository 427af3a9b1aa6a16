#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>

#include "absl/status/status.h"
#include "core/env/batch.h"
#include "polyrules/v1/environment.pb.h"
#include "server/api/read/checker.h"
#include "server/api/rpc/rpcs.h"

namespace polyrules::api {

inline constexpr uint32_t kEnvironmentSnapshotVersion = 1;

// The batch of environments of one stream. It is for one thread at a time.
class Environments {
 public:
  // Asked before the batch comes to take so many bytes, with its transitions. It may refuse.
  using Reserve = std::function<absl::Status(size_t bytes)>;

  explicit Environments(Reserve reserve = {}) : reserve_(std::move(reserve)) {}

  // If it fails, nothing has changed. A response that is used again keeps its buffers.
  absl::Status Answer(const v1::EnvironmentRequest& request, const Call& call,
                      v1::EnvironmentResponse& response);

  // Whether this is a step of well under a millisecond, on one thread.
  bool IsQuick(const v1::EnvironmentRequest& request) const;

  size_t count() const { return batch_ ? batch_->options().count : 0; }

  // Nothing is written if nothing is open.
  void Save(v1::EnvironmentSnapshot& out) const;

 private:
  // From the start if there is no snapshot.
  absl::Status Open(const v1::EnvironmentOptions& options, const v1::EnvironmentSnapshot* snapshot,
                    const Limits& limits, const Path& at, v1::EnvironmentSpaces& out);
  absl::Status Reset(const v1::ResetEnvironments& reset, v1::Transition& out);
  absl::Status Step(const v1::Moves& moves, const Call& call, v1::Transition& out);
  absl::Status Suggest(v1::BaselinePolicy policy, const Call& call, v1::Moves& out) const;
  absl::Status Reseed(const v1::EnvironmentSeeds& reseed);

  // FAILED_PRECONDITION for the first environment that is in the phase.
  absl::Status NoneIs(env::Phase phase) const;

  Reserve reserve_;
  v1::EnvironmentOptions options_;
  std::unique_ptr<env::Batch> batch_;
};

}  // namespace polyrules::api
