#include "server/grpc/transport.h"

#include <cstdlib>

#include "absl/synchronization/mutex.h"
#include "grpc/support/log.h"
#include "grpcpp/version_info.h"
#include "server/api/read/wire.h"
#include "server/platform/platform.h"

namespace polyrules::rpc {

void TuneForServing() {
  // Debian's Abseil checks the order of every lock that gRPC takes.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  platform::KeepFreedMemory();
}

void SilenceLibraryLogs() {
  if (std::getenv("GRPC_VERBOSITY") != nullptr) return;
  api::SilenceProtobuf();
  // From 1.65 on, gRPC logs through Abseil too.
#if GRPC_CPP_VERSION_MAJOR == 1 && GRPC_CPP_VERSION_MINOR < 65
  gpr_set_log_function([](gpr_log_func_args*) {});
#endif
}

}  // namespace polyrules::rpc
