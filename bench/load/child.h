// A server in a process of its own, so that its CPU time and memory can be told from the
// generator's.

#ifndef POLYRULES_BENCH_LOAD_CHILD_H_
#define POLYRULES_BENCH_LOAD_CHILD_H_

#include <sys/types.h>

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grpc/address.h"

namespace polyrules::load {

class Child {
 public:
  // Runs a program from this one's directory, until it prints "listening on HOST:PORT". Its
  // standard error is appended to the file `log`. It dies with the calling thread.
  static absl::StatusOr<std::unique_ptr<Child>> Start(const std::string& program,
                                                      std::vector<std::string> arguments,
                                                      const std::string& log);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  const rpc::Address& address() const { return address_; }
  // Of all its threads, in user and kernel mode. These two are NaN once it has gone.
  double CpuSeconds() const;
  double ResidentMebibytes() const;

 private:
  Child(pid_t pid, int output) : pid_(pid), output_(output) {}

  pid_t pid_;
  int output_;
  rpc::Address address_;
};

double OwnCpuSeconds();

}  // namespace polyrules::load

#endif  // POLYRULES_BENCH_LOAD_CHILD_H_
