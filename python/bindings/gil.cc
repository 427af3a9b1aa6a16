#include "python/bindings/gil.h"

#include <unistd.h>

#include "absl/cleanup/cleanup.h"
#include "nanobind/nanobind.h"
#include "python/bindings/errors.h"
#include "python/bindings/gate.h"

namespace polyrules::python {
namespace {

// At exit, Python before 3.14 ends a daemon thread that asks for the GIL by unwinding its stack,
// which aborts the process at the first destructor. Later versions park the thread, as this does.
void TakeGil(PyThreadState* thread) {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    for (;;) pause();
  }
}

}  // namespace

void RunWithoutGil(absl::FunctionRef<absl::Status()> work) {
  absl::Status status;
  {
    const absl::Cleanup retake = [thread = PyEval_SaveThread()] { TakeGil(thread); };
    const InsideGate inside;
    status = work();
  }
  ThrowIfFailed(status);
}

bool RunWithGil(absl::FunctionRef<void()> work) {
  const OutsideGate outside;
  PyThreadState* const thread = PyGILState_GetThisThreadState();
  if (thread == nullptr) return true;
  TakeGil(thread);
  const absl::Cleanup release = [] { PyEval_SaveThread(); };
  try {
    if (PyErr_Occurred() == nullptr) work();
  } catch (nanobind::python_error& error) {
    error.restore();
  }
  return PyErr_Occurred() == nullptr;
}

}  // namespace polyrules::python
