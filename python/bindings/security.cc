#include <string>

#include "nanobind/stl/string.h"
#include "python/bindings/errors.h"
#include "python/bindings/messages.h"
#include "python/bindings/module.h"
#include "server/security/address.h"
#include "server/security/secrets.h"

namespace polyrules::python {

void BindSecurity(nanobind::module_& module) {
  using Path = const nanobind::bytes&;
  const auto checked = [](auto read) {
    ThrowIfFailed(read.status());
    return *std::move(read);
  };
  module.def("read_address", [=](const std::string& text) {
    const rpc::Address address = checked(rpc::ReadAddress(text));
    return nanobind::make_tuple(address.ToString(), address.IsLoopback());
  });
  module.def("read_token",
             [=](Path file) { return checked(rpc::ReadTokens(std::string(View(file)))).front(); });
  module.def("read_certificates", [=](Path file) {
    return Bytes(checked(rpc::ReadCertificates(std::string(View(file)))));
  });
  module.def("read_identity", [=](Path certificate, Path key) {
    const rpc::TlsIdentity identity =
        checked(rpc::ReadTlsIdentity(std::string(View(certificate)), std::string(View(key))));
    return nanobind::make_tuple(Bytes(identity.certificate), Bytes(identity.key));
  });
}

}  // namespace polyrules::python
