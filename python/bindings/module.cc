// polyrules._core. Its types are written out in python/polyrules/_core.pyi.

#include "python/bindings/module.h"

#include "nanobind/nanobind.h"
#include "python/bindings/array_codec.h"
#include "python/bindings/fork_exit_lock.h"
#include "python/bindings/gil.h"
#include "python/bindings/messages.h"
#include "server/api/version.h"

NB_MODULE(_core, module) {
  using namespace polyrules::python;
  // A daemon thread's objects outlive the interpreter through no fault of anybody's.
  nanobind::set_leak_warnings(false);
  InstallForkExitLock();
  TrackMainThread();

  module.attr("VERSION") = polyrules::api::kVersion;
  module.def("leak", [](nanobind::handle kept) { kept.inc_ref(); });
  BindJson(module);
  BindReports(module);
  BindEngine(module);
  BindEnvironments(module);
  BindArrayCodec(module);
  BindSecurity(module);
}
