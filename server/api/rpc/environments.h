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

inline constexpr uint32_t kEnvironmentSnapshotVersion = 2;

// The batch of environments of one stream. It is for one thread at a time. A copy has the same
// future.
class Environments {
 public:
  // Asked before the batch comes to take so many bytes, with its transitions. It may refuse.
  using Reserve = std::function<absl::Status(size_t bytes)>;

  explicit Environments(Reserve reserve = {}) : reserve_(std::move(reserve)) {}

  // If it fails, nothing has changed. A response that is used again keeps its buffers.
  absl::Status Answer(const v1::EnvironmentRequest& request, const Call& call,
                      v1::EnvironmentResponse& response);

  // A step with no messages, for a caller in this process. There is a choice within the spaces for
  // each part of each environment.
  absl::Status Step(env::Move moves, const env::Transitions& out, const Call& call);
  absl::Status Branch(uint64_t number);

  // Whether this is a step of well under a millisecond, on one thread.
  bool IsQuick(const v1::EnvironmentRequest& request) const;

  bool resets_in_same_step() const {
    return batch_ && batch_->options().autoreset == env::Autoreset::kSameStep;
  }
  size_t count() const { return batch_ ? batch_->options().count : 0; }

  // Nothing is written if nothing is open.
  void Save(v1::EnvironmentSnapshot& out) const;

 private:
  struct Bytes {
    size_t of_episodes = 0;
    size_t of_starts = 0;
    size_t added_by_starts = 0;  // To each episode.
  };

  absl::Status Fit(const Bytes& bytes, size_t count, const Limits& limits, const Path& at) const;
  // From the start if there is no snapshot.
  absl::Status Open(const v1::EnvironmentOptions& options, const v1::EnvironmentSnapshot* snapshot,
                    const Call& call, const Path& at, v1::EnvironmentSpaces& out);
  absl::Status Reset(const v1::ResetEnvironments& reset, const Call& call, v1::Transition& out);
  absl::Status Step(const v1::Moves& moves, const Call& call, v1::Transition& out);
  absl::Status Reseed(const v1::EnvironmentSeeds& reseed);

  absl::Status IsOpen() const;
  // FAILED_PRECONDITION for the first environment that is in the phase.
  absl::Status NoneIs(env::Phase phase) const;

  Reserve reserve_;
  std::shared_ptr<const v1::EnvironmentOptions> options_;
  std::optional<env::Batch> batch_;
  bool all_started_ = false;  // So that a step needn't look at each.
  Bytes bytes_;
};

// Moves to the front the rows of the episodes that a step ended, and says how many bytes they take.
size_t KeepEnded(const env::Transitions& step, std::span<std::byte> rows);

}  // namespace polyrules::api
