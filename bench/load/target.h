// A server under load, and the connections to it.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "bench/load/client.h"
#include "bench/load/server_process.h"

namespace polyrules::load {

// The flags that all modes share.
struct CommonOptions {
  // Empty: start one.
  std::string server;
  rpc::ClientSecurity security;
  std::vector<std::string> serve_flags;
  std::string server_log = "/dev/null";
  int connections = 8;
  // Seconds to wait for the last replies before calling them lost.
  double drain_seconds = 30;
  uint64_t seed = 1;
  bool wrong_seeds = false;
};

class Target {
 public:
  static absl::StatusOr<Target> Polyrules(const CommonOptions& common);
  static absl::StatusOr<Target> Echo(const CommonOptions& common);

  AsyncClient& client() const { return *client_; }
  // Waits for the replies, with a timeout that runs from `last_send`.
  void Drain(Clock::time_point last_send = Clock::now()) const {
    client_->Drain(After(last_send, drain_timeout_));
  }

  // These two are NaN for a server that the generator didn't start.
  double CpuSeconds() const;
  double ResidentMebibytes() const;

 private:
  static absl::StatusOr<Target> Start(const CommonOptions& common, const std::string& program,
                                      std::vector<std::string> arguments);
  static absl::StatusOr<Target> Connect(const CommonOptions& common, const rpc::Address& address,
                                        std::unique_ptr<ServerProcess> process);

  std::unique_ptr<ServerProcess> process_;
  std::unique_ptr<AsyncClient> client_;
  Seconds drain_timeout_{};
};

// Of the program, to start a server with the common flags.
std::vector<std::string> ServeArguments(const CommonOptions& common, const rpc::Address& address);

// A line for the head of a report.
std::string Describe(const CommonOptions& common);

}  // namespace polyrules::load
