#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "nanobind/nanobind.h"

// Messages cross to Python in the wire format, because its protobuf is a library of its own. All of
// these need the GIL.
namespace polyrules::python {

inline std::string_view View(const nanobind::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

inline nanobind::bytes Bytes(std::string_view bytes) {
  return nanobind::bytes(bytes.data(), bytes.size());
}

std::unique_ptr<google::protobuf::Message> NewMessage(const google::protobuf::Descriptor& type);

// Raises InvalidArgumentError if the bytes are no such message.
std::unique_ptr<google::protobuf::Message> ParseMessage(const google::protobuf::Descriptor& type,
                                                        const nanobind::bytes& wire);

// By its full name.
const google::protobuf::Descriptor& TypeNamed(const std::string& name);

void BindJson(nanobind::module_& module);

}  // namespace polyrules::python
