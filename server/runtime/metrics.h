#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/security/address.h"

namespace polyrules::rpc {

// What the server counts, as plain atomics. Prometheus's objects are made only when it asks.
class Metrics {
 public:
  using ByCode = std::array<std::atomic<uint64_t>,
                            static_cast<size_t>(absl::StatusCode::kUnauthenticated) + 1>;
  static constexpr std::array kSecondsBuckets = {1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03,
                                                 0.1,  0.3,  1.0,  3.0,  10.0, 60.0, 600.0};

  struct PerMethod {
    void Record(absl::StatusCode code, std::chrono::nanoseconds taken);

    ByCode calls{};
    std::array<std::atomic<uint64_t>, kSecondsBuckets.size() + 1> buckets{};
    std::atomic<uint64_t> nanoseconds = 0;
  };

  struct Gauge {
    std::string name;
    std::string help;
    std::function<uint64_t()> read;
  };

  // Answers on its own threads until it is destroyed.
  class Endpoint {
   public:
    virtual ~Endpoint() = default;
    virtual Address address() const = 0;
  };

  // Methods and gauges must all be added before this.
  absl::StatusOr<std::unique_ptr<Endpoint>> Expose(const Address& address) const;

  std::map<std::string, PerMethod> methods;
  std::vector<Gauge> gauges;
  ByCode session_commands{};
  std::atomic<uint64_t> trials = 0;
};

}  // namespace polyrules::rpc
