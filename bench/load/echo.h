// The ceiling: a gRPC server that does nothing but answer with as many zero bytes as it is asked
// for. It serves Apply and Session as the real server does, so even the headers are of the same
// size.

#pragma once

#include <cstddef>
#include <string>

#include "absl/status/status.h"

namespace polyrules::load {

// Overwrites the first two bytes of `request` with `reply_bytes`, which must fit in them.
void AskEchoFor(size_t reply_bytes, std::string& request);

// Listens on a free port of loopback and prints which. It returns only if it can't.
absl::Status ServeEcho();

}  // namespace polyrules::load
