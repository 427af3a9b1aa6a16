#include "python/bindings/errors.h"

#include "core/error_details.h"
#include "nanobind/nanobind.h"

namespace polyrules::python {

namespace nb = nanobind;

void ThrowIfFailed(const absl::Status& status) {
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  if (status.ok()) return;
  // Bytes, because a server's text need not be UTF-8.
  const nb::bytes text(status.message().data(), status.message().size());
  const ErrorDetails details = DetailsOf(status);
  const nb::object error = nb::module_::import_("polyrules.errors")
                               .attr("from_status")(static_cast<int>(status.code()),
                                                    text.attr("decode")("utf-8", "replace"),
                                                    details.field.c_str(), details.limit.c_str());
  PyErr_SetObject(error.type().ptr(), error.ptr());
  throw nb::python_error();
}

}  // namespace polyrules::python
