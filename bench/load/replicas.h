// Two servers, and the faults that befall them.

#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <random>
#include <string_view>
#include <vector>

#include "bench/load/target.h"

namespace polyrules::load {

struct FaultOptions {
  double interval = 6;
  // Longer than a client's pings take to give up.
  double longest_freeze = 30;
  bool only_stops = false;
};

struct FaultCounts {
  uint64_t stops = 0;
  uint64_t kills = 0;
  uint64_t freezes = 0;
  uint64_t cuts = 0;
};

class Replicas {
 public:
  Replicas(const CommonOptions& common, const FaultOptions& options)
      : common_(common), options_(options) {}

  absl::Status Start();
  const std::array<rpc::Address, 2>& addresses() const { return addresses_; }

  // Each replica suffers its own faults, so both may be down at once. The seed decides what they
  // are and how long they last. Both are up when this returns, until its thread ends.
  absl::Status InjectFaults(Clock::time_point end);

  // Whether a fault that no server could survive has struck `peer` since a call to it was last
  // known to be well. A graceful stop is none. It is thread-safe.
  bool HasCrashed(std::string_view peer, Clock::time_point since) const;
  const FaultCounts& counts() const { return counts_; }

 private:
  enum class Phase : uint8_t { kUp, kFrozen, kDraining, kDrainingUntilKilled, kDown };

  struct Replica {
    std::unique_ptr<ServerProcess> process;
    std::mt19937_64 random;
    Phase phase = Phase::kUp;
    Clock::time_point due;  // Of its next phase.
  };

  absl::Status Launch(size_t index);
  absl::Status Advance(size_t index);
  void Strike(size_t index);
  void Kill(size_t index);
  void CutAConnection(std::mt19937_64& random);
  void NoteCrash(size_t index, Clock::time_point until);
  Clock::time_point NextFault(std::mt19937_64& random) const;

  const CommonOptions& common_;
  const FaultOptions options_;
  std::array<rpc::Address, 2> addresses_{{{.port = 0}, {.port = 0}}};
  std::array<Replica, 2> replicas_;
  FaultCounts counts_;
  mutable std::mutex mutex_;
  std::array<Clock::time_point, 2> last_crash_{};
};

}  // namespace polyrules::load
