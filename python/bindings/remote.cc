// Calls that a server answers.

#include "absl/strings/str_replace.h"
#include "nanobind/stl/optional.h"
#include "nanobind/stl/shared_ptr.h"
#include "nanobind/stl/string.h"
#include "nanobind/stl/unique_ptr.h"
#include "polyrules/v1/session.pb.h"
#include "python/bindings/calls.h"
#include "python/bindings/errors.h"
#include "python/bindings/gil.h"
#include "python/bindings/link.h"
#include "python/bindings/messages.h"

namespace polyrules::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

// The client's errors name the command line's flags.
absl::Status WithKeywordsForFlags(const absl::Status& status) {
  return {status.code(), absl::StrReplaceAll(status.message(), {{"--tls-cert", "certificate"},
                                                                {"--tls-key", "key"},
                                                                {"--tls", "tls=True"},
                                                                {"--insecure", "insecure=True"}})};
}

std::shared_ptr<Link> Connect(const std::string& address, bool tls, const nb::bytes& ca,
                              const nb::bytes& certificate, const nb::bytes& key,
                              const std::string& token, const nb::bytes& token_file, bool insecure,
                              Timeout timeout) {
  const absl::StatusOr<rpc::Address> parsed = rpc::ReadAddress(address);
  if (!parsed.ok()) {
    ThrowIfFailed(absl::InvalidArgumentError("address: " + std::string(parsed.status().message())));
  }
  const rpc::ClientSecurity security{.tls = tls,
                                     .ca = std::string(View(ca)),
                                     .certificate = std::string(View(certificate)),
                                     .key = std::string(View(key)),
                                     .token_file = std::string(View(token_file)),
                                     .insecure = insecure,
                                     .token = token};
  absl::StatusOr<std::shared_ptr<Link>> link;
  RunWithoutGil([&] {
    link = Link::Open(*parsed, security, timeout);
    return WithKeywordsForFlags(link.status());
  });
  return *link;
}

nb::bytes Call(Link& link, const std::string& type, const nb::bytes& wire, Timeout timeout,
               const Listener& listener) {
  const google::protobuf::MethodDescriptor& method = *MethodFor(type).descriptor;
  const auto request = ParseMessage(*method.input_type(), wire);
  const auto response = NewMessage(*method.output_type());
  return RunCall(timeout ? timeout : link.timeout(), listener,
                 [&](Patience& patience, api::Reply reply) {
                   return link.Call(*request, *response, patience, [&] { reply(*response); });
                 });
}

std::unique_ptr<Stream> OpenSession(Link& link) {
  auto stream = link.OpenStream(*api::MethodTaking(*v1::SessionRequest::descriptor()));
  ThrowIfFailed(stream.status());
  return *std::move(stream);
}

nb::bytes ExchangeCommand(Stream& stream, const nb::bytes& wire) {
  const auto request = ParseMessage(*v1::SessionRequest::descriptor(), wire);
  v1::SessionResponse response;
  RunWithoutGil([&] { return stream.Exchange(*request, response); });
  return Bytes(response.SerializeAsString());
}

}  // namespace

void BindLink(nb::module_& module) {
  nb::class_<Stream>(module, "RemoteSession").def("exchange", ExchangeCommand);
  nb::class_<Link>(module, "Link")
      .def("call", Call, "type"_a, "request"_a, "timeout"_a.none(), "listener"_a.none())
      .def("session", OpenSession)
      .def("disconnect", &Link::Disconnect);
  module.def("connect", Connect, "address"_a, "tls"_a, "ca"_a, "certificate"_a, "key"_a, "token"_a,
             "token_file"_a, "insecure"_a, "timeout"_a.none());
}

}  // namespace polyrules::python
