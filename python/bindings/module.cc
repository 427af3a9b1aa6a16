// polyrules._core. Its types are written out in python/polyrules/_core.pyi.

#include "core/analysis/intervals.h"
#include "nanobind/nanobind.h"
#include "python/bindings/calls.h"
#include "python/bindings/environments.h"
#include "python/bindings/fork.h"
#include "python/bindings/gate.h"
#include "python/bindings/messages.h"

NB_MODULE(_core, module) {
  using namespace polyrules::python;
  // A daemon thread's objects outlive the interpreter through no fault of anybody's.
  nanobind::set_leak_warnings(false);
  WatchForks();
  Py_AtExit(CloseGate);

  module.attr("VERSION") = POLYRULES_VERSION;
  module.def("wilson_interval", [](uint64_t count, uint64_t trials) {
    const polyrules::Interval interval = polyrules::WilsonInterval(count, trials);
    return nanobind::make_tuple(interval.low, interval.high);
  });
  BindJson(module);
  BindEngine(module);
  BindLink(module);
  BindEnvironments(module);
}
