#ifndef POLYRULES_PYTHON_BINDINGS_CALLS_H_
#define POLYRULES_PYTHON_BINDINGS_CALLS_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "nanobind/nanobind.h"
#include "python/bindings/patience.h"
#include "server/api/methods.h"

// What answering in this process and asking a server share.
namespace polyrules::python {

// Gets each reply of a stream, and returns whether to go on.
using Listener = std::optional<nanobind::callable>;

// The RPC that takes the request of this full name.
const api::Method& MethodFor(const std::string& request_type);

// Runs `call` without the GIL, and returns its last reply or raises its failure.
nanobind::bytes RunCall(Timeout timeout, const Listener& listener,
                        absl::FunctionRef<absl::Status(Patience&, api::Reply)> call);

void BindEngine(nanobind::module_& module);
void BindLink(nanobind::module_& module);

}  // namespace polyrules::python

#endif  // POLYRULES_PYTHON_BINDINGS_CALLS_H_
