#include "python/bindings/messages.h"

#include "absl/strings/str_cat.h"
#include "nanobind/stl/string.h"
#include "python/bindings/errors.h"
#include "server/api/json/json.h"
#include "server/api/json/scenario_file.h"

namespace polyrules::python {
namespace {

namespace nb = nanobind;
using google::protobuf::Descriptor;
using google::protobuf::Message;

// Whoever answers the request applies the real limit.
constexpr uint64_t kMostJsonBytes = uint64_t{64} << 20;

nb::bytes ReadJson(const std::string& type, const nb::bytes& text) {
  const std::unique_ptr<Message> message = NewMessage(TypeNamed(type));
  ThrowIfFailed(api::ReadJson(View(text), *message, {.request_bytes = kMostJsonBytes}));
  return Bytes(message->SerializeAsString());
}

nb::bytes ReadScenarioFile(const nb::bytes& text) {
  v1::Scenario scenario;
  ThrowIfFailed(api::ReadScenarioFile(View(text), scenario, {.request_bytes = kMostJsonBytes}));
  return Bytes(scenario.SerializeAsString());
}

std::string WriteJson(const std::string& type, const nb::bytes& wire, bool zeros) {
  return api::WriteJson(*ParseMessage(TypeNamed(type), wire),
                        zeros ? api::Zeros::kShownInReplies : api::Zeros::kLeftOut);
}

}  // namespace

std::unique_ptr<Message> NewMessage(const Descriptor& type) {
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(&type)->New());
}

std::unique_ptr<Message> ParseMessage(const Descriptor& type, const nb::bytes& wire) {
  std::unique_ptr<Message> message = NewMessage(type);
  if (wire.size() > INT32_MAX ||
      !message->ParseFromArray(wire.c_str(), static_cast<int>(wire.size()))) {
    ThrowIfFailed(
        absl::InvalidArgumentError(absl::StrCat("the ", type.name(), " is too large or too deep")));
  }
  return message;
}

const Descriptor& TypeNamed(const std::string& name) {
  const Descriptor* type =
      google::protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(name);
  if (type == nullptr) throw nb::type_error((name + " is not a message of polyrules").c_str());
  return *type;
}

void BindJson(nb::module_& module) {
  module.attr("MOST_JSON_BYTES") = kMostJsonBytes;
  module.def("read_json", ReadJson);
  module.def("read_scenario_file", ReadScenarioFile);
  module.def("write_json", WriteJson);
}

}  // namespace polyrules::python
