#include "core/text/label.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "core/text/lexicon.h"
#include "core/text/scan.h"

namespace polyrules {
namespace {

// The name, and the name without the word for its kind.
std::vector<std::string_view> Spellings(std::string_view name) {
  std::vector<std::string_view> spellings = {name};
  std::string_view head = name;
  if (const auto tail = TakeFrom(head, " of ")) {
    spellings.push_back(*tail);
  } else if (const auto foe = TakeFrom(head, " versus ")) {
    spellings.insert(spellings.end(), {*foe, name.substr(head.size() + 1)});
  } else if (TakeBack(head, "stone") || Contains(name, " ")) {
    spellings.push_back(head == name ? name.substr(0, name.rfind(' ')) : head);
  }
  return spellings;
}

std::string Initials(std::string_view words) {
  std::string initials;
  for (const absl::string_view word : absl::StrSplit(Fold(words), ' ', absl::SkipEmpty()))
    initials += word.front();
  return initials.size() > 1 ? initials : "";
}

// So that "charge" and "wishes" begin "charging" and "wishing".
std::string_view StemOf(std::string_view word) {
  for (const std::string_view ending : {"ing", "ers", "er", "es", "ed", "e", "s"}) {
    if (word.ends_with(ending)) return word.substr(0, word.size() - ending.size());
  }
  return word;
}

}  // namespace

std::vector<std::string> WordsOfLabel(std::string_view text) {
  return absl::StrSplit(Fold(text), absl::ByAnyChar(" ?!/,.()-$\"=[]+*"), absl::SkipEmpty());
}

bool HintsAt(std::string_view label, const ObjectType& type) {
  constexpr size_t kShortestStem = 4;
  const std::vector<std::string_view> spellings = Spellings(type.name);
  const std::vector<std::string> own_words = WordsOfLabel(spellings.back());
  // Players write the class's symbol for its word, as in "/oW".
  const size_t of = type.name.find(" of ");
  const std::string after_symbol =
      of == std::string_view::npos ? "" : Initials(type.name.substr(of));
  return std::ranges::any_of(WordsOfLabel(label), [&](const std::string& word) {
    const std::string_view stem = StemOf(word);
    const auto begins = [&](const std::string& own) {
      return (word.size() >= kShortestStem && own.starts_with(word)) ||
             (stem.size() >= kShortestStem && own.starts_with(stem));
    };
    return std::ranges::any_of(own_words, begins) || begins(KeyOf(spellings.back())) ||
           word == after_symbol || std::ranges::count(spellings, word, Initials) > 0;
  });
}

int PriceIn(std::string_view label) {
  for (const std::string& word : WordsOfLabel(label)) {
    int price = 0;
    if (absl::SimpleAtoi(word.substr(0, word.find_first_not_of("0123456789")), &price))
      return price;
  }
  return 0;
}

ObjectId TypeSpeltBy(const Ruleset& ruleset, std::string_view label,
                     std::span<const ObjectId> types) {
  const std::string key = KeyOf(label);
  if (key.empty()) return ObjectId::kNone;
  for (const auto spell : {KeyOf, Initials}) {
    std::vector<ObjectId> spelt;
    std::ranges::copy_if(types, std::back_inserter(spelt), [&](ObjectId id) {
      return std::ranges::count(Spellings(ruleset[id].name), key, spell) > 0;
    });
    if (!spelt.empty()) return spelt.size() == 1 ? spelt.front() : ObjectId::kNone;
  }
  return ObjectId::kNone;
}

}  // namespace polyrules
