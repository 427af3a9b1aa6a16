#ifndef POLYRULES_PYTHON_BINDINGS_GIL_H_
#define POLYRULES_PYTHON_BINDINGS_GIL_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace polyrules::python {

// Runs `work` without the GIL and inside the gate, and then raises its failure, if any.
void RunWithoutGil(absl::FunctionRef<absl::Status()> work);

// For a thread that has let go of the GIL. An exception of Python's is left pending for
// ThrowIfFailed, and the result is then false.
bool RunWithGil(absl::FunctionRef<void()> work);

}  // namespace polyrules::python

#endif  // POLYRULES_PYTHON_BINDINGS_GIL_H_
