#pragma once

#include "absl/status/status.h"

namespace polyrules::python {

// Raises the exception of polyrules.errors for this status, or what a signal handler raised
// meanwhile, such as KeyboardInterrupt. It needs the GIL.
void ThrowIfFailed(const absl::Status& status);

}  // namespace polyrules::python
