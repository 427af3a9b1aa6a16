#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace polyrules {

// The form in which names are compared: lower case, with outer spaces dropped and each inner run
// of them made one. No-break spaces and curly apostrophes count as the plain ones.
std::string Fold(std::string_view text);

// Folded, with British spellings made American.
std::string Respell(std::string_view text);

// With escapes for whatever a terminal would obey or hide: control, direction and other format
// characters, and bytes that aren't UTF-8.
std::string Printable(std::string_view text);

// That many bytes, and the rest of any character that they end within.
std::string_view Utf8Prefix(std::string_view text, size_t bytes);

// Users' text, made safe for a message: printable, in double quotes, and cut if long.
std::string Quote(std::string_view text);

// The end of an error message, `; did you mean "x" or "y"?`, or "" if nothing known is near.
std::string DidYouMean(std::string_view given, std::span<const std::string_view> known);

// Whether at most two letters are wrong.
bool IsMisspelling(std::string_view given, std::string_view name);

// Finds ids by name, as Fold compares them, or else respelt. The names must outlive the index.
template <typename Id>
class NameIndex {
 public:
  // Of equal names the first wins.
  void Add(std::string_view name, Id id) {
    if (ids_.try_emplace(Fold(name), id).second) names_.push_back(name);
  }

  std::optional<Id> Find(const std::string& name) const {
    auto found = ids_.find(name);  // Most names arrive clean.
    if (found == ids_.end()) found = ids_.find(Fold(name));
    if (found == ids_.end()) found = ids_.find(Respell(name));
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

  std::span<const std::string_view> names() const { return names_; }

 private:
  absl::flat_hash_map<std::string, Id> ids_;
  std::vector<std::string_view> names_;
};

}  // namespace polyrules
