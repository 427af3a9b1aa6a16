#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "absl/status/statusor.h"

namespace polyrules::pool {

// Something that clients share, of which none may hold more than half. It is thread-safe.
class Quota {
 public:
  // One client's hold on some of it, given back when this is destroyed.
  class Lease {
   public:
    Lease(Quota& quota, std::string client) : quota_(quota), client_(std::move(client)) {}
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { Release(); }

    // Only growth can be refused, with RESOURCE_EXHAUSTED.
    absl::Status Resize(uint64_t amount);
    void Release() { Resize(0).IgnoreError(); }

   private:
    Quota& quota_;
    std::string client_;
    uint64_t amount_ = 0;
  };

  // `name` completes "the limit on". A lease of no more than `uncounted` is free.
  Quota(std::string_view name, uint64_t limit, uint64_t uncounted = 0)
      : name_(name), limit_(limit), uncounted_(uncounted) {}

  uint64_t used() const;
  bool IsHeldBy(const std::string& client) const;
  bool is_full() const { return used() >= limit_; }

 private:
  absl::Status Change(const std::string& client, uint64_t from, uint64_t to);

  std::string name_;
  uint64_t limit_;
  uint64_t uncounted_;
  mutable std::mutex mutex_;
  uint64_t used_ = 0;
  std::unordered_map<std::string, uint64_t> by_client_;
};

}  // namespace polyrules::pool
