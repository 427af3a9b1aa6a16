#include "core/text/answer.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace polyrules {
namespace {

std::string Lower(std::string_view text) { return absl::AsciiStrToLower(std::string(text)); }

bool Replace(std::string& text, std::string_view ending, std::string_view with) {
  if (!text.ends_with(ending)) return false;
  text.replace(text.size() - ending.size(), ending.size(), with);
  return true;
}

// In lower case, without its article, and with one irregular plural undone.
std::string Stem(std::string_view text, const PromptRules& rules) {
  for (const std::string_view article : {"a ", "an ", "the "}) {
    if (!text.starts_with(article) || (article == "the " && !rules.is_versatile)) continue;
    text.remove_prefix(article.size());
    break;
  }
  std::string stem = Lower(text);
  if (const size_t at = stem.find("vortices"); at != std::string::npos) {
    return stem.substr(0, at) + "vortex";
  }
  if (!stem.ends_with("zombies") && !Replace(stem, "ies", "y")) Replace(stem, "ves", "f");
  return stem;
}

// Whether what follows a name leaves it a name.
bool EndsName(std::string_view rest) {
  const std::string_view word = rest.substr(0, rest.find(' '));
  return word.empty() || word == "s" || word == "es" || word == "'" || word == "'s";
}

SpeciesId ByAlias(const Ruleset& ruleset, std::string_view stem) {
  for (const auto& [alias, species] : ruleset.aliases) {
    if (!stem.starts_with(alias)) continue;
    const std::string_view rest = stem.substr(alias.size());
    if (!ruleset.hero.prompt.aliases_are_whole_words || rest.empty() || rest[0] == ' ' ||
        rest[0] == '\'') {
      return species;
    }
  }
  return SpeciesId::kNone;
}

bool StartsWithName(std::string_view stem, std::string_view name) {
  return !name.empty() && stem.size() >= name.size() &&
         std::equal(name.begin(), name.end(), stem.begin(),
                    [](char a, char b) { return absl::ascii_tolower(a) == b; });
}

SpeciesId ByLongestName(const Ruleset& ruleset, std::string_view stem) {
  size_t longest = 0;
  SpeciesId found = SpeciesId::kNone;
  for (size_t i = 1; i < ruleset.species.size(); ++i) {
    const Species& species = ruleset.species[i];
    for (const std::string_view name : {species.name, species.male_name, species.female_name}) {
      if (name.size() <= longest || !StartsWithName(stem, name) ||
          !EndsName(stem.substr(name.size()))) {
        continue;
      }
      longest = name.size();
      found = static_cast<SpeciesId>(i);
    }
  }
  return found;
}

SpeciesId ByTitle(const Ruleset& ruleset, std::string_view stem) {
  for (const Role& role : ruleset.roles) {
    if (std::ranges::any_of(role.titles,
                            [&](std::string_view title) { return StartsWithName(stem, title); })) {
      return role.species;
    }
  }
  return SpeciesId::kNone;
}

Answer NameSpecies(const Ruleset& ruleset, std::string_view text) {
  const std::string stem = Stem(text, ruleset.hero.prompt);
  for (const auto find : {ByAlias, ByLongestName, ByTitle}) {
    if (const SpeciesId species = find(ruleset, stem); species != SpeciesId::kNone) {
      return {Answer::Kind::kSpecies, species};
    }
  }
  return {};
}

// It keeps the letter case, which matters in an article.
std::string Singular(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kEndings[] = {
      {"vortices", "vortex"}, {"zombies", "zombie"}, {"ies", "y"}, {"ves", "f"},
      {"ches", "ch"},         {"shes", "sh"},        {"xes", "x"}, {"fungi", "fungus"},
      {"men", "man"},         {"us", "us"},          {"ss", "ss"}, {"s", ""}};
  const std::string lower = Lower(text);
  for (const auto& [plural, singular] : kEndings) {
    if (lower.ends_with(plural)) {
      return std::string(text.substr(0, text.size() - plural.size())).append(singular);
    }
  }
  return std::string(text);
}

Answer OfClass(char symbol) { return {.kind = Answer::Kind::kClass, .symbol = symbol}; }

Answer NameClassBySymbol(const Ruleset& ruleset, char symbol) {
  if (symbol == '~') return {Answer::Kind::kSpecies, ruleset.known_species.long_worm};
  return OfClass(symbol == ']' ? kMimicClass : symbol);
}

Answer NameClass(const Ruleset& ruleset, std::string_view text) {
  if (text.size() == 1) return NameClassBySymbol(ruleset, text[0]);
  const std::string singular = Singular(text);
  const std::string words = Lower(singular);
  for (const std::string_view filler : {"", "an", "the", "or", "other", "or other", "long"}) {
    if (words == filler) return {};
  }
  if (words == "demon" || words == "devil") return OfClass('&');
  if (words == "bug") return OfClass('x');
  if (words == "fish") return OfClass(kSeaMonsterClass);
  for (const auto& [symbol, description] : ruleset.class_descriptions) {
    if (absl::StrCat(" ", Lower(description), " ").find(" " + words + " ") != std::string::npos) {
      return OfClass(symbol);
    }
  }
  return NameSpecies(ruleset, singular);
}

}  // namespace

Answer ReadAnswer(const Ruleset& ruleset, std::string_view typed) {
  const PromptRules& rules = ruleset.hero.prompt;
  if (typed.starts_with('\x1b')) {
    return {rules.can_be_cancelled ? Answer::Kind::kCancel : Answer::Kind::kNothing};
  }
  if (!rules.is_versatile) return NameSpecies(ruleset, typed);
  std::string text(typed);
  std::ranges::replace(text, '\t', ' ');
  absl::RemoveExtraAsciiWhitespace(&text);
  if (text == "*" || text == "random") return {Answer::Kind::kRandom};
  const Answer answer = NameSpecies(ruleset, text);
  return answer.kind == Answer::Kind::kNothing ? NameClass(ruleset, text) : answer;
}

}  // namespace polyrules
