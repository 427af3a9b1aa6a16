#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace polyrules::python {

// Runs `work` without the GIL, blocking fork and exit, and then raises its failure, if any.
void RunWithoutGil(absl::FunctionRef<absl::Status()> work);

// For a thread that has let go of the GIL. An exception of Python's is left pending for
// ThrowIfFailed, and the result is then false.
bool RunWithGil(absl::FunctionRef<void()> work);

// Once, when the module loads.
void TrackMainThread();

// Whether Python runs its signal handlers on this thread. It needs no GIL.
bool IsMainThread();

}  // namespace polyrules::python
