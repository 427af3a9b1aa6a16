#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "absl/status/statusor.h"
#include "server/pool/client.h"

namespace polyrules::pool {

// Something that clients hold, and that can't be taken back. So that there is always room for a
// newcomer, a connection may hold only as much as it leaves free, and an account seven times that.
// It is thread-safe.
class Quota {
 public:
  // One client's hold on some of it, given back when this is destroyed.
  class Lease {
   public:
    // Both must outlive it.
    Lease(Quota& quota, const Client& client) : quota_(quota), client_(client) {}
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { Release(); }

    // Only growth can be refused, with RESOURCE_EXHAUSTED.
    absl::Status Resize(uint64_t amount);
    void Release() { Resize(0).IgnoreError(); }

   private:
    Quota& quota_;
    const Client& client_;
    uint64_t amount_ = 0;
  };

  // `name` completes "the limit on". A lease of no more than `uncounted` is free.
  Quota(std::string_view name, uint64_t limit, uint64_t uncounted = 0)
      : name_(name), limit_(limit), uncounted_(uncounted) {}

  uint64_t used() const;
  bool is_half_full() const { return 2 * used() >= limit_; }

 private:
  absl::Status Change(const Client& client, uint64_t from, uint64_t to);

  std::string name_;
  uint64_t limit_;
  uint64_t uncounted_;
  mutable std::mutex mutex_;
  uint64_t used_ = 0;
  std::unordered_map<std::string, uint64_t> by_account_;
  std::unordered_map<std::string, uint64_t> by_connection_;
};

}  // namespace polyrules::pool
