#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text/scan.h"
#include "re2/re2.h"

// Regular expressions, whose time is linear in the text. Groups go into strings, and are empty if
// they took no part.
namespace polyrules {

// Compiled when first used, on any thread.
using Pattern = re2::LazyRE2;

template <typename... Groups>
bool Matches(std::string_view text, const Pattern& pattern, Groups&... groups) {
  return RE2::FullMatch({text.data(), text.size()}, *pattern, &groups...);
}

template <typename... Groups>
bool Finds(std::string_view text, const Pattern& pattern, Groups&... groups) {
  return RE2::PartialMatch({text.data(), text.size()}, *pattern, &groups...);
}

// Removes the first match from the text.
template <typename... Groups>
bool CutOut(std::string& text, const Pattern& pattern, Groups&... groups) {
  return Finds(text, pattern, groups...) && RE2::Replace(&text, *pattern, "");
}

// The number that a group starts with.
inline std::optional<int> NumberIn(std::string_view group) { return TakeNumber<int>(group); }

}  // namespace polyrules
