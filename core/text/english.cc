#include "core/text/english.h"

#include <utility>

#include "absl/strings/ascii.h"

namespace polyrules {
namespace {

bool IsVowel(char c) {
  return std::string_view("aeiou").find(absl::ascii_tolower(c)) != std::string_view::npos;
}

// The word that takes the plural: "pieces" in "worthless pieces of red glass".
std::string_view HeadNoun(std::string_view name) {
  for (const std::string_view link : {" of ", " labeled ", " versus ", " de "})
    name = name.substr(0, name.find(link));
  return name.substr(name.rfind(' ') + 1);
}

// For a noun that is plural even of one item; otherwise empty.
std::string_view MeasureWord(std::string_view noun) {
  for (const std::string_view pair : {"boots", "shoes", "gloves", "gauntlets", "lenses"}) {
    if (noun.ends_with(pair)) return "pair of ";
  }
  return noun == "scales" ? "set of " : "";
}

}  // namespace

std::string PluralWord(std::string_view word) {
  if (word == "ya" || word == "shuriken" || !MeasureWord(word).empty()) return std::string(word);
  static constexpr std::pair<std::string_view, std::string_view> kEndings[] = {
      {"knife", "knives"}, {"staff", "staves"}, {"leaf", "leaves"}, {"sheaf", "sheaves"},
      {"tooth", "teeth"},  {"brum", "bra"},     {"ay", "ays"},      {"ey", "eys"},
      {"y", "ies"},        {"s", "ses"},        {"x", "xes"},       {"ch", "ches"},
      {"sh", "shes"},      {"z", "zes"}};
  for (const auto& [one, many] : kEndings) {
    if (word.ends_with(one))
      return std::string(word.substr(0, word.size() - one.size())).append(many);
  }
  return std::string(word) + "s";
}

std::string PluralName(std::string_view name) {
  const std::string_view noun = HeadNoun(name);
  return std::string(name).replace(noun.data() - name.data(), noun.size(), PluralWord(noun));
}

std::string WithMeasureWord(std::string_view name) {
  return std::string(MeasureWord(HeadNoun(name))).append(name);
}

std::string WithArticle(std::string_view phrase) {
  const bool takes_an = !phrase.empty() && IsVowel(phrase.front()) && !phrase.starts_with("eu") &&
                        !phrase.starts_with("unic") && !phrase.starts_with("uran") &&
                        !phrase.starts_with("UNIX");
  return std::string(takes_an ? "an " : "a ").append(phrase);
}

}  // namespace polyrules
