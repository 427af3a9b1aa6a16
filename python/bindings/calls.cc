#include "python/bindings/calls.h"

#include "python/bindings/gil.h"
#include "python/bindings/messages.h"

namespace polyrules::python {

namespace nb = nanobind;

const api::Method& MethodFor(const std::string& request_type) {
  for (const api::Method& method : api::Methods()) {
    if (method.descriptor->input_type()->full_name() == request_type) return method;
  }
  throw nb::type_error(("no RPC takes a " + request_type).c_str());
}

nb::bytes RunCall(Timeout timeout, const Listener& listener,
                  absl::FunctionRef<absl::Status(Patience&, api::Reply)> call) {
  std::string last;
  Patience patience(timeout);
  const auto on_reply = [&](const google::protobuf::Message& reply) {
    reply.SerializeToString(&last);
    if (!listener) return;
    bool goes_on = false;
    RunWithGil([&] { goes_on = (*listener)(Bytes(last)).is(Py_True); });
    if (!goes_on) patience.GiveUp();
  };
  RunWithoutGil([&] { return patience.Explain(call(patience, on_reply)); });
  return Bytes(last);
}

}  // namespace polyrules::python
