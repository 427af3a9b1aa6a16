#ifndef POLYRULES_PYTHON_BINDINGS_ENVIRONMENTS_H_
#define POLYRULES_PYTHON_BINDINGS_ENVIRONMENTS_H_

#include <nanobind/nanobind.h>

namespace polyrules::python {

void BindEnvironments(nanobind::module_& module);

}  // namespace polyrules::python

#endif  // POLYRULES_PYTHON_BINDINGS_ENVIRONMENTS_H_
