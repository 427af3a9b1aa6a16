#ifndef POLYRULES_SERVER_GRPC_TRANSPORT_H_
#define POLYRULES_SERVER_GRPC_TRANSPORT_H_

#include <malloc.h>

#include <cstdlib>

#include "absl/synchronization/mutex.h"
#include "grpc/support/log.h"

// What the client and the server share.
namespace polyrules::rpc {

// ListTallies names the server's limit on trials in this trailer, so that a client that splits a
// run into chunks can know at once that the whole is too long.
inline constexpr char kMostTrialsTrailer[] = "polyrules-max-trials";

// For a process that does nothing but serve.
inline void TuneForServing() {
  // Debian's Abseil checks the order of every lock that gRPC takes.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
#ifdef __GLIBC__
  // Otherwise each large call gives its memory back, and the next one faults it in again.
  constexpr int kKeptBytes = 4 << 20;
  mallopt(M_MMAP_THRESHOLD, kKeptBytes / 4);
  mallopt(M_TRIM_THRESHOLD, kKeptBytes);
#endif
}

// gRPC logs failures that it also returns, at great length. GRPC_VERBOSITY brings the log back.
inline void QuietenGrpc() {
  if (std::getenv("GRPC_VERBOSITY") == nullptr) gpr_set_log_function([](gpr_log_func_args*) {});
}

}  // namespace polyrules::rpc

#endif  // POLYRULES_SERVER_GRPC_TRANSPORT_H_
