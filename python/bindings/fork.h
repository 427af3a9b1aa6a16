#ifndef POLYRULES_PYTHON_BINDINGS_FORK_H_
#define POLYRULES_PYTHON_BINDINGS_FORK_H_

#include <cstdint>

#include "absl/status/status.h"

namespace polyrules::python {

// Once, when the module loads. It doesn't start gRPC.
void WatchForks();

// Greater in a forked child. What gRPC made in another generation must be leaked, never used or
// destroyed: its sockets are the parent's.
uint64_t Generation();

// Starts gRPC, or in a forked child revives it. Call it inside the gate, before making a channel.
absl::Status StartGrpc();

}  // namespace polyrules::python

#endif  // POLYRULES_PYTHON_BINDINGS_FORK_H_
