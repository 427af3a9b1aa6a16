#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "core/catalog/ruleset.h"
#include "google/protobuf/generated_enum_reflection.h"
#include "google/protobuf/message.h"
#include "polyrules/v1/state.pb.h"

namespace polyrules::api {

// Where a field is in a request. It points to its parent, so it costs nothing until it is spelt.
class Path {
 public:
  Path() = default;
  // Of pasted text.
  static Path OfLine(uint32_t line) { return {nullptr, nullptr, static_cast<int>(line)}; }

  Path operator()(const char* field, int index = -1) const { return {this, field, index}; }
  std::string Spell() const;
  bool IsInText() const { return parent_ != nullptr ? parent_->IsInText() : index_ >= 0; }

 private:
  Path(const Path* parent, const char* field, int index)
      : parent_(parent), field_(field), index_(index) {}

  const Path* parent_ = nullptr;
  const char* field_ = nullptr;
  int index_ = -1;
};

// Whether a name was left out.
inline bool IsBlank(const std::string& name) {
  return name.empty() ||
         std::ranges::all_of(name, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
}

// For a fault in a scenario that was made from other fields: each first text becomes the second.
absl::Status RenameFields(
    const absl::Status& status,
    std::initializer_list<std::pair<absl::string_view, absl::string_view>> names);

// Checks the fields of a request and keeps the first fault. After one, every check still returns a
// value that is safe to go on with, so reading code needs no early returns.
class Checker {
 public:
  bool ok() const { return status_.ok(); }
  const absl::Status& status() const { return status_; }

  // Cold, so that the checks that pass lie close together.
  template <typename... Args>
  [[gnu::cold, gnu::noinline]] void Fail(const Path& at, const absl::FormatSpec<Args...>& format,
                                         const Args&... args) {
    if (ok()) Keep(absl::StatusCode::kInvalidArgument, at, absl::StrFormat(format, args...));
  }

  template <typename... Args>
  [[gnu::always_inline]] void Require(bool holds, const Path& at,
                                      const absl::FormatSpec<Args...>& format,
                                      const Args&... args) {
    if (!holds) [[unlikely]]
      Fail(at, format, args...);
  }

  void Limit(uint64_t used, const Path& at, std::string_view name, uint64_t limit) {
    if (used > limit && ok()) [[unlikely]]
      PassLimit(at, name, limit);
  }

  // A field that this version lacks would otherwise be ignored in silence.
  template <typename Message>
  void NoUnknownFields(const Message& message, const Path& at) {
    static const google::protobuf::Reflection& reflection = *Message::GetReflection();
    if (!reflection.GetUnknownFields(message).empty()) [[unlikely]]
      NoUnknownFields(static_cast<const google::protobuf::Message&>(message), at);
  }
  void NoUnknownFields(const google::protobuf::Message& message, const Path& at);

  template <typename Number>
  [[gnu::always_inline]] Number Within(Number value, int64_t low, int64_t high, const Path& at) {
    if (value >= low && value <= high) [[likely]]
      return value;
    Fail(at, "%d is not within %d to %d", value, low, high);
    return static_cast<Number>(low);
  }

  // The core's value for one of the schema's, or `otherwise` if that is unspecified.
  template <typename Core, typename Schema>
  Core Enum(Schema value, const Path& at, Core otherwise = {}) {
    if (value == 0) return otherwise;
    static const google::protobuf::EnumDescriptor& type =
        *google::protobuf::GetEnumDescriptor<Schema>();
    if (!IsValue(type, value, at)) return otherwise;
    if constexpr (std::is_same_v<Schema, v1::Buc>) {
      Require(value != v1::BUC_UNKNOWN, at, "can't be unknown here");
      if (value == v1::BUC_UNKNOWN) return otherwise;
    }
    return static_cast<Core>(value - 1);
  }

  template <typename Core, typename Schema>
  Core RequiredEnum(Schema value, const Path& at) {
    Require(value != 0, at, "is missing");
    return Enum<Core>(value, at);
  }

  // The default one for a blank name, and after a fault.
  const Ruleset& Game(const std::string& name, const Path& at);

  // Nothing for a blank name, and after a fault.
  std::optional<ObjectClass> Class(const std::string& name, const Path& at);

  // Zero or null after a fault.
  template <typename Id>
  Id Named(const Ruleset& ruleset, const NameIndex<Id>& index, const std::string& name,
           const Path& at) {
    if (!ok()) return Id{};
    const std::optional<Id> id = index.Find(name);
    if (!id) NoSuch(name, ruleset.name, index.names(), at);
    return id.value_or(Id{});
  }

  template <typename Id>
  Id NamedOr(const Ruleset& ruleset, const NameIndex<Id>& index, const std::string& name,
             const Path& at, Id otherwise = {}) {
    const Id id = IsBlank(name) ? Id{} : Named(ruleset, index, name, at);
    return id == Id{} ? otherwise : id;
  }

  // Fails with the nearest of the names that are known in `place`.
  void NoSuch(const std::string& name, std::string_view place,
              std::span<const std::string_view> known, const Path& at);

 private:
  void PassLimit(const Path& at, std::string_view name, uint64_t limit);
  void Keep(absl::StatusCode code, const Path& at, const std::string& cause);
  bool IsValue(const google::protobuf::EnumDescriptor& type, int number, const Path& at);

  absl::Status status_;
};

}  // namespace polyrules::api
