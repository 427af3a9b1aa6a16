#include "server/api/json/scalar.h"

#include <cmath>
#include <limits>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "core/catalog/names.h"
#include "server/api/json/names.h"

namespace polyrules::api {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

template <typename Integer>
absl::StatusOr<Integer> ReadInteger(const std::string& text, Notation notation) {
  using Range = std::numeric_limits<Integer>;
  const absl::StatusOr<absl::int128> number =
      ReadWholeNumber(text, Range::min(), Range::max(), notation);
  if (!number.ok()) return number.status();
  return static_cast<Integer>(*number);
}

template <typename Real>
absl::StatusOr<Real> ReadReal(const std::string& text) {
  double number = 0;
  if (absl::SimpleAtod(text, &number) && std::abs(number) <= std::numeric_limits<Real>::max()) {
    return static_cast<Real>(number);
  }
  return absl::InvalidArgumentError(Quote(text) + " is not a finite number");
}

absl::StatusOr<bool> ReadBool(const std::string& text) {
  bool truth = false;
  if (absl::SimpleAtob(Fold(text), &truth)) return truth;
  return absl::InvalidArgumentError(Quote(text) + " is neither true nor false");
}

absl::StatusOr<std::string> ReadString(const std::string& text, const FieldDescriptor& field) {
  if (field.type() != FieldDescriptor::TYPE_BYTES) return text;
  std::string bytes;
  if (absl::Base64Unescape(text, &bytes)) return bytes;
  return absl::InvalidArgumentError(Quote(text) + " is not base64");
}

struct Destination {
  template <typename T>
  using Setter = void (Reflection::*)(Message*, const FieldDescriptor*, T) const;

  template <typename T>
  absl::Status Store(absl::StatusOr<T> value, Setter<T> set, Setter<T> add) const {
    if (!value.ok()) return value.status();
    const Setter<T> setter = field.is_repeated() ? add : set;
    (message.GetReflection()->*setter)(&message, &field, *std::move(value));
    return absl::OkStatus();
  }

  Message& message;
  const FieldDescriptor& field;
};

}  // namespace

absl::Status StoreScalar(const std::string& text, Notation notation, const FieldDescriptor& field,
                         Message& message) {
  const Destination to{message, field};
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return to.Store(ReadInteger<int32_t>(text, notation), &Reflection::SetInt32,
                      &Reflection::AddInt32);
    case FieldDescriptor::CPPTYPE_INT64:
      return to.Store(ReadInteger<int64_t>(text, notation), &Reflection::SetInt64,
                      &Reflection::AddInt64);
    case FieldDescriptor::CPPTYPE_UINT32:
      return to.Store(ReadInteger<uint32_t>(text, notation), &Reflection::SetUInt32,
                      &Reflection::AddUInt32);
    case FieldDescriptor::CPPTYPE_UINT64:
      return to.Store(ReadInteger<uint64_t>(text, notation), &Reflection::SetUInt64,
                      &Reflection::AddUInt64);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return to.Store(ReadReal<float>(text), &Reflection::SetFloat, &Reflection::AddFloat);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return to.Store(ReadReal<double>(text), &Reflection::SetDouble, &Reflection::AddDouble);
    case FieldDescriptor::CPPTYPE_BOOL:
      return to.Store(ReadBool(text), &Reflection::SetBool, &Reflection::AddBool);
    case FieldDescriptor::CPPTYPE_ENUM:
      return to.Store(FindEnumValue(*field.enum_type(), text), &Reflection::SetEnumValue,
                      &Reflection::AddEnumValue);
    case FieldDescriptor::CPPTYPE_STRING:
      return to.Store(ReadString(text, field), &Reflection::SetString, &Reflection::AddString);
    case FieldDescriptor::CPPTYPE_MESSAGE: break;
  }
  return absl::InvalidArgumentError("expected an object in { }, not " + Quote(text));
}

}  // namespace polyrules::api
