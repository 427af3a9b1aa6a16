// A server under load, and the connections to it.

#ifndef POLYRULES_BENCH_LOAD_TARGET_H_
#define POLYRULES_BENCH_LOAD_TARGET_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bench/load/child.h"
#include "bench/load/client.h"

namespace polyrules::load {

// The flags that all modes share.
struct Setup {
  // Empty: start one.
  std::string server;
  rpc::ClientSecurity security;
  std::vector<std::string> serve_flags;
  std::string server_log = "/dev/null";
  int connections = 8;
  // Seconds to wait for the last replies before calling them lost.
  double patience = 30;
  uint64_t seed = 1;
  bool wrong_seeds = false;
};

class Target {
 public:
  static absl::StatusOr<Target> Polyrules(const Setup& setup);
  static absl::StatusOr<Target> Echo(const Setup& setup);

  Client& client() const { return *client_; }
  // Waits for the replies, with patience that runs from `last_send`.
  void Drain(Clock::time_point last_send = Clock::now()) const {
    client_->Drain(After(last_send, patience_));
  }

  // These two are NaN for a server that the generator didn't start.
  double CpuSeconds() const;
  double ResidentMebibytes() const;

 private:
  static absl::StatusOr<Target> Start(const Setup& setup, const std::string& program,
                                      std::vector<std::string> arguments);
  static absl::StatusOr<Target> Connect(const Setup& setup, const rpc::Address& address,
                                        std::unique_ptr<Child> child);

  std::unique_ptr<Child> child_;
  std::unique_ptr<Client> client_;
  Seconds patience_{};
};

// A line for the head of a report.
std::string Describe(const Setup& setup);

}  // namespace polyrules::load

#endif  // POLYRULES_BENCH_LOAD_TARGET_H_
