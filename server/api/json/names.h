#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/generated_enum_reflection.h"

// The names of fields and enum values, as people write them.
namespace polyrules::api {

// "genetic engineer" for SOURCE_GENETIC_ENGINEER; the number, if a later schema added the value.
std::string ShortName(const google::protobuf::EnumDescriptor& type, int number);

template <typename Enum>
std::string ShortName(Enum value) {
  return ShortName(*google::protobuf::GetEnumDescriptor<Enum>(), value);
}

// Of all but the unspecified value.
std::vector<std::string> ShortNames(const google::protobuf::EnumDescriptor& type);

// These ignore letter case, spaces, hyphens and underscores. An error gives the nearest names.
absl::StatusOr<const google::protobuf::FieldDescriptor*> FindField(
    const google::protobuf::Descriptor& type, const std::string& name);
absl::StatusOr<int> FindEnumValue(const google::protobuf::EnumDescriptor& type,
                                  std::string_view name);

}  // namespace polyrules::api
