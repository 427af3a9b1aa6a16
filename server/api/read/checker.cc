#include "server/api/read/checker.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/error_details.h"
#include "google/protobuf/unknown_field_set.h"
#include "server/api/json/names.h"

namespace polyrules::api {

std::string Path::Spell() const {
  if (parent_ == nullptr) return index_ < 0 ? "" : absl::StrCat("line ", index_);
  std::string text = parent_->Spell();
  const bool follows_line = parent_->parent_ == nullptr && parent_->index_ >= 0;
  absl::StrAppend(&text, text.empty() ? "" : follows_line ? ", " : ".", field_);
  if (index_ >= 0) absl::StrAppend(&text, "[", index_, "]");
  return text;
}

absl::Status RenameFields(
    const absl::Status& status,
    std::initializer_list<std::pair<absl::string_view, absl::string_view>> names) {
  ErrorDetails details = DetailsOf(status);
  absl::StrReplaceAll(names, &details.field);
  return WithDetails({status.code(), absl::StrReplaceAll(status.message(), names)}, details);
}

void Checker::PassLimit(const Path& at, std::string_view name, uint64_t limit) {
  Keep(absl::StatusCode::kResourceExhausted, at,
       absl::StrFormat("past the limit on %s, which is %d", name, limit));
  status_ = WithDetails(std::move(status_), {.limit = std::string(name)});
}

void Checker::NoUnknownFields(const google::protobuf::Message& message, const Path& at) {
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  if (unknown.empty()) return;
  Fail(at, "%s has no field number %d of that type", message.GetDescriptor()->name(),
       unknown.field(0).number());
}

const Ruleset& Checker::Game(const std::string& name, const Path& at) {
  if (!IsBlank(name)) {
    if (const Ruleset* ruleset = FindRuleset(name)) return *ruleset;
    NoSuch(name, "the rulesets", RulesetNames(), at);
  }
  return *FindRuleset(RulesetNames().front());
}

std::optional<ObjectClass> Checker::Class(const std::string& name, const Path& at) {
  if (IsBlank(name)) return std::nullopt;
  const auto* found = std::ranges::find(kObjectClassNames, Respell(name));
  if (found != kObjectClassNames.end())
    return static_cast<ObjectClass>(found - kObjectClassNames.begin());
  NoSuch(name, "the classes", kObjectClassNames, at);
  return std::nullopt;
}

void Checker::NoSuch(const std::string& name, std::string_view place,
                     std::span<const std::string_view> known, const Path& at) {
  Require(!IsBlank(name), at, "is missing");
  if (ok()) Fail(at, "no %s in %s%s", Quote(name), place, DidYouMean(name, known));
}

void Checker::Keep(absl::StatusCode code, const Path& at, const std::string& cause) {
  // A line is no field. Whoever read the text adds the one that holds it.
  status_ = at.IsInText() ? absl::Status(code, absl::StrCat(at.Spell(), ": ", cause))
                          : FieldError(code, at.Spell(), cause);
}

bool Checker::IsValue(const google::protobuf::EnumDescriptor& type, int number, const Path& at) {
  const bool known = number >= 0 && number < type.value_count();
  if (!known)
    Fail(at, "has no value %d; the choices are %s", number, absl::StrJoin(ShortNames(type), ", "));
  return known;
}

}  // namespace polyrules::api
