#pragma once

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "core/state/world.h"
#include "polyrules/v1/session.pb.h"
#include "server/api/limits.h"
#include "server/api/read/checker.h"
#include "server/api/read/knowledge.h"

namespace polyrules::api {

inline constexpr uint32_t kSnapshotVersion = 1;

// A world, and where its dice have got to.
struct LiveWorld {
  World world;
  uint64_t seed = 0;
  uint64_t trial = 0;
  uint64_t words_drawn = 0;
  std::shared_ptr<const Knowledge> knowledge;  // Which no step changes. Null if it is empty.
};

// For a world that has been drawn.
std::shared_ptr<const Knowledge> Share(Knowledge knowledge, const World& world);

void WriteState(const LiveWorld& live, v1::Scenario& out);

void WriteSnapshot(const LiveWorld& live, v1::Snapshot& out);

// DATA_LOSS.
absl::Status Damaged(const Path& at, const char* cause);

// Whether a snapshot of any kind has a version that can be read.
absl::Status CheckVersion(uint32_t version, uint32_t latest, const Path& at);

// A damaged one is DATA_LOSS, and one from a later version FAILED_PRECONDITION.
absl::StatusOr<LiveWorld> ReadSnapshot(const v1::Snapshot& snapshot, const Limits& limits,
                                       const Path& at);

}  // namespace polyrules::api
