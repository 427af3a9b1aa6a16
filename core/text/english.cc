#include "core/text/english.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"

namespace polyrules {
namespace {

bool IsVowel(char c) {
  return std::string_view("aeiou").find(absl::ascii_tolower(c)) != std::string_view::npos;
}

}  // namespace

std::string PluralWord(std::string_view word) {
  for (const std::string_view same :
       {"ya", "shuriken", "boots", "shoes", "gloves", "gauntlets", "lenses", "scales"}) {
    if (word == same) return std::string(word);
  }
  static constexpr std::pair<std::string_view, std::string_view> kEndings[] = {
      {"knife", "knives"}, {"staff", "staves"}, {"leaf", "leaves"}, {"sheaf", "sheaves"},
      {"tooth", "teeth"},  {"brum", "bra"},     {"ay", "ays"},      {"ey", "eys"},
      {"y", "ies"},        {"s", "ses"},        {"x", "xes"},       {"ch", "ches"},
      {"sh", "shes"}};
  for (const auto& [one, many] : kEndings) {
    if (word.ends_with(one))
      return std::string(word.substr(0, word.size() - one.size())).append(many);
  }
  return std::string(word) + "s";
}

std::string PluralName(std::string_view name) {
  size_t end = name.size();
  for (const std::string_view link : {" of ", " labeled ", " versus ", " de "})
    end = std::min(end, name.find(link));
  const size_t start = name.substr(0, end).rfind(' ') + 1;
  return std::string(name.substr(0, start))
      .append(PluralWord(name.substr(start, end - start)))
      .append(name.substr(end));
}

std::string WithArticle(std::string_view phrase) {
  const bool takes_an = !phrase.empty() && IsVowel(phrase.front()) && !phrase.starts_with("eu") &&
                        !phrase.starts_with("unic") && !phrase.starts_with("uran");
  return std::string(takes_an ? "an " : "a ").append(phrase);
}

}  // namespace polyrules
