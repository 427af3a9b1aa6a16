#include "cpp/invalid_utf8.h"

#include <unicode/utf8.h>

#include <cstdint>
#include <vector>

#include "absl/strings/str_cat.h"

namespace polyrules::cpp {
namespace {

bool IsUtf8(const std::string& text) {
  const auto* const bytes = reinterpret_cast<const uint8_t*>(text.data());
  for (size_t at = 0; at < text.size();) {
    UChar32 character = 0;
    U8_NEXT(bytes, at, text.size(), character);
    if (character < 0) return false;
  }
  return true;
}

}  // namespace

std::string FieldWithInvalidUtf8(const google::protobuf::Message& message) {
  using google::protobuf::FieldDescriptor;
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool is_list = field->is_repeated();
    for (int i = 0; i < (is_list ? reflection.FieldSize(message, field) : 1); ++i) {
      const auto path = [&] {
        return absl::StrCat(field->name(), is_list ? absl::StrCat("[", i, "]") : "");
      };
      if (field->type() == FieldDescriptor::TYPE_STRING) {
        if (!IsUtf8(is_list ? reflection.GetRepeatedString(message, field, i)
                            : reflection.GetString(message, field)))
          return path();
      } else if (field->type() == FieldDescriptor::TYPE_MESSAGE) {
        const std::string within =
            FieldWithInvalidUtf8(is_list ? reflection.GetRepeatedMessage(message, field, i)
                                         : reflection.GetMessage(message, field));
        if (!within.empty()) return absl::StrCat(path(), ".", within);
      }
    }
  }
  return "";
}

}  // namespace polyrules::cpp
