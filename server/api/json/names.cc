#include "server/api/json/names.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/catalog/names.h"

namespace polyrules::api {
namespace {

namespace pb = google::protobuf;

std::string Squash(std::string_view name) {
  std::string squashed = Fold(name);
  std::erase_if(squashed, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return squashed;
}

absl::Status NotFound(std::string_view what, std::string_view given,
                      const std::vector<std::string>& known) {
  const std::vector<std::string_view> views(known.begin(), known.end());
  std::string advice = DidYouMean(given, views);
  if (advice.empty() && !known.empty()) advice = "; the choices are " + absl::StrJoin(known, ", ");
  return absl::InvalidArgumentError(absl::StrFormat("no %s %s%s", what, Quote(given), advice));
}

}  // namespace

std::string ShortName(const pb::EnumDescriptor& type, int number) {
  const pb::EnumValueDescriptor* value = type.FindValueByNumber(number);
  if (value == nullptr) return std::to_string(number);
  // Every enum starts with PREFIX_UNSPECIFIED.
  const size_t prefix = type.value(0)->name().rfind("UNSPECIFIED");
  std::string name(value->name().substr(prefix < value->name().size() ? prefix : 0));
  absl::AsciiStrToLower(&name);
  std::ranges::replace(name, '_', ' ');
  return name;
}

std::vector<std::string> ShortNames(const pb::EnumDescriptor& type) {
  std::vector<std::string> names;
  for (int i = 0; i < type.value_count(); ++i) {
    const int number = type.value(i)->number();
    if (number != 0) names.push_back(ShortName(type, number));
  }
  return names;
}

absl::StatusOr<const pb::FieldDescriptor*> FindField(const pb::Descriptor& type,
                                                     const std::string& name) {
  if (const pb::FieldDescriptor* exact = type.FindFieldByName(name)) return exact;
  const std::string wanted = Squash(name);
  std::vector<std::string> known;
  for (int i = 0; i < type.field_count(); ++i) {
    if (Squash(type.field(i)->name()) == wanted) return type.field(i);
    known.emplace_back(type.field(i)->name());
  }
  return NotFound("field", name, known);
}

absl::StatusOr<int> FindEnumValue(const pb::EnumDescriptor& type, std::string_view name) {
  const std::string wanted = Squash(name);
  for (int i = 0; i < type.value_count(); ++i) {
    const int number = type.value(i)->number();
    if (wanted == Squash(ShortName(type, number)) || wanted == Squash(type.value(i)->name()) ||
        wanted == std::to_string(number)) {
      return number;
    }
  }
  // The field or flag says what is meant, better than the name of its type would.
  return NotFound("such value as", name, ShortNames(type));
}

}  // namespace polyrules::api
