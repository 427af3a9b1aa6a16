#pragma once

#include "nanobind/nanobind.h"

namespace polyrules::python {

void BindEngine(nanobind::module_& module);
void BindEnvironments(nanobind::module_& module);
// Laying out replies, and the sums and intervals of simulations.
void BindReports(nanobind::module_& module);
// Addresses, tokens and certificates, read as the command line reads them.
void BindSecurity(nanobind::module_& module);

}  // namespace polyrules::python
