#include "python/bindings/gil.h"

#include <pthread.h>
#include <unistd.h>

#include <cstdint>

#include "absl/cleanup/cleanup.h"
#include "nanobind/nanobind.h"
#include "python/bindings/errors.h"
#include "python/bindings/fork_exit_lock.h"

namespace polyrules::python {
namespace {

uint64_t main_thread = 0;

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
    const BlockForkAndExit block;
    status = work();
  }
  ThrowIfFailed(status);
}

bool RunWithGil(absl::FunctionRef<void()> work) {
  const AllowForkAndExit allow;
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

void TrackMainThread() {
  main_thread = nanobind::cast<uint64_t>(
      nanobind::module_::import_("threading").attr("main_thread")().attr("ident"));
  // In a child, it is whichever thread forked.
  pthread_atfork(nullptr, nullptr, [] { main_thread = PyThread_get_thread_ident(); });
}

bool IsMainThread() { return PyThread_get_thread_ident() == main_thread; }

}  // namespace polyrules::python
