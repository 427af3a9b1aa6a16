// A server in a process of its own, so that its CPU time and memory can be told from the
// generator's.

#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/security/address.h"

namespace polyrules::load {

class ServerProcess {
 public:
  // Runs a program from this one's directory (where that is unknown, from the PATH), until it
  // prints "listening on HOST:PORT". Its standard error is appended to the file `log`. On Linux it
  // dies with the calling thread.
  static absl::StatusOr<std::unique_ptr<ServerProcess>> Start(const std::string& program,
                                                              std::vector<std::string> arguments,
                                                              const std::string& log);
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;
  ~ServerProcess();

  const rpc::Address& address() const { return address_; }
  void Signal(int signal) const;
  // Whether it has exited with 0, or nothing while it runs. It tells that once.
  std::optional<bool> PollExit();

  // Of all its threads, in user and kernel mode. These two are NaN once it has gone.
  double CpuSeconds() const;
  double ResidentMebibytes() const;

 private:
  ServerProcess(pid_t pid, int output) : pid_(pid), output_(output) {}

  pid_t pid_;
  bool has_exited_ = false;
  int output_;
  rpc::Address address_;
};

}  // namespace polyrules::load
