#include <vector>

#include "absl/strings/escaping.h"
#include "nlohmann/json.hpp"
#include "server/api/json/json.h"
#include "server/api/json/names.h"

namespace polyrules::api {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;
using Json = nlohmann::ordered_json;

Json ToJson(const Message& message, Zeros zeros);

// A field's value, or the one at `index` if it is repeated.
Json ToJson(const Message& message, const FieldDescriptor& field, int index, Zeros zeros) {
  const auto get = [&](auto single, auto repeated) {
    const Reflection& access = *message.GetReflection();
    return field.is_repeated() ? (access.*repeated)(message, &field, index)
                               : (access.*single)(message, &field);
  };
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32);
    case FieldDescriptor::CPPTYPE_INT64:
      return get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64);
    case FieldDescriptor::CPPTYPE_UINT32:
      return get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32);
    case FieldDescriptor::CPPTYPE_UINT64:
      return get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return get(&Reflection::GetFloat, &Reflection::GetRepeatedFloat);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble);
    case FieldDescriptor::CPPTYPE_BOOL:
      return get(&Reflection::GetBool, &Reflection::GetRepeatedBool);
    case FieldDescriptor::CPPTYPE_ENUM:
      return ShortName(*field.enum_type(),
                       get(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue));
    case FieldDescriptor::CPPTYPE_STRING: {
      const std::string text = get(&Reflection::GetString, &Reflection::GetRepeatedString);
      return field.type() == FieldDescriptor::TYPE_BYTES ? absl::Base64Escape(text) : text;
    }
    case FieldDescriptor::CPPTYPE_MESSAGE: break;
  }
  const Reflection& access = *message.GetReflection();
  return ToJson(field.is_repeated() ? access.GetRepeatedMessage(message, &field, index)
                                    : access.GetMessage(message, &field),
                zeros);
}

std::vector<const FieldDescriptor*> FieldsToShow(const Message& message, Zeros zeros) {
  std::vector<const FieldDescriptor*> fields;
  const Reflection& access = *message.GetReflection();
  if (zeros == Zeros::kLeftOut) {
    access.ListFields(message, &fields);
    return fields;
  }
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = message.GetDescriptor()->field(i);
    const bool has_zero = !field->has_presence() &&
                          field->cpp_type() != FieldDescriptor::CPPTYPE_STRING &&
                          field->cpp_type() != FieldDescriptor::CPPTYPE_ENUM;
    if (field->is_repeated() || has_zero || access.HasField(message, field))
      fields.push_back(field);
  }
  return fields;
}

Json ToJson(const Message& message, Zeros zeros) {
  if (message.GetDescriptor()->name() == "Scenario") zeros = Zeros::kLeftOut;
  Json object = Json::object();
  for (const FieldDescriptor* field : FieldsToShow(message, zeros)) {
    Json& value = object[std::string(field->name())] = Json::array();
    if (!field->is_repeated()) {
      value = ToJson(message, *field, 0, zeros);
      continue;
    }
    const int size = message.GetReflection()->FieldSize(message, field);
    for (int i = 0; i < size; ++i) value.push_back(ToJson(message, *field, i, zeros));
  }
  return object;
}

}  // namespace

std::string WriteJson(const Message& message, Zeros zeros) {
  return ToJson(message, zeros)
             .dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) +
         "\n";
}

}  // namespace polyrules::api
