#include "core/text/screen/character_sheet.h"

#include <algorithm>

#include "core/text/pattern.h"

namespace polyrules {
namespace {

// Those that aren't the race's own name.
constexpr std::pair<std::string_view, const char*> kRaceAdjectives[] = {
    {"automatic", "clockwork automaton"},
    {"droven", "drow"},
    {"dwarven", "dwarf"},
    {"dwarvish", "dwarf"},
    {"elven", "elf"},
    {"ghoulish", "ghoul"},
    {"gnomish", "gnome"},
    {"lycanthropic", "lycanthrope"},
    {"nymphian", "nymph"},
    {"orcish", "orc"},
    {"vampiric", "vampire"}};

constexpr std::pair<std::string_view, const char*> kFemaleRoles[] = {
    {"cavewoman", "caveman"}, {"noblewoman", "nobleman"}, {"priestess", "priest"}};

bool TakeWord(std::string_view& words, std::string_view word) {
  if (words != word && !(words.starts_with(word) && words[word.size()] == ' ')) return false;
  words = Trimmed(words.substr(word.size()));
  return true;
}

template <typename Enum, size_t kSize>
std::optional<Enum> TakeValue(std::string_view& words,
                              const std::array<std::string_view, kSize>& names) {
  const std::string_view word = words.substr(0, words.find(' '));
  const std::optional<Enum> value = ValueNamed<Enum>(names, word);
  if (value) TakeWord(words, word);
  return value;
}

const Race* TakeRace(const Ruleset& ruleset, std::string_view& words) {
  for (const auto& [adjective, name] : kRaceAdjectives) {
    if (TakeWord(words, adjective)) return ruleset.race_names.Find(name).value_or(nullptr);
  }
  for (const Race& race : ruleset.races) {
    if (TakeWord(words, race.name)) return &race;
  }
  return nullptr;
}

// The form whose name this is, or is the start of.
SpeciesId FormTitled(const Ruleset& ruleset, const std::string& title, std::optional<int> dice) {
  if (const std::optional<SpeciesId> species = ruleset.species_names.Find(title)) return *species;
  SpeciesId found{};
  for (size_t i = 1; i < ruleset.species.size(); ++i) {
    const Species& species = ruleset.species[i];
    if (species.level != dice || species.Is(Trait::kUnique) || species.Is(Trait::kHumanVariant) ||
        !Fold(species.name).starts_with(title))
      continue;
    if (found != SpeciesId::kNone) return SpeciesId::kNone;
    found = static_cast<SpeciesId>(i);
  }
  return found;
}

// Takes the role and sex from a rank, as far as only one can have it.
void ReadRank(const Ruleset& ruleset, std::string_view rank, CharacterSheet& sheet) {
  static const Pattern kFemaleRank = {
      R"(.*(?:ess|woman|trix)|woman-at-arms|heroine|lady|dame|kunoichi|matriarch|magistra)"
      R"(|medica ossium|chevaliere)"};
  static const Pattern kMaleRank = {R"(man-at-arms|hero|lord|patriarch|magister|medicus ossium)"};
  std::vector<const Role*> roles;
  for (const Role& role : ruleset.roles) {
    if (std::ranges::count(role.titles, rank, Fold) > 0) roles.push_back(&role);
  }
  if (roles.size() == 1 && sheet.role == nullptr) sheet.role = roles.front();
  if (roles.empty() || sheet.gender) return;
  if (Matches(rank, kFemaleRank)) sheet.gender = Gender::kFemale;
  if (Matches(rank, kMaleRank)) sheet.gender = Gender::kMale;
}

}  // namespace

bool ReadPerson(const Ruleset& ruleset, std::string_view words, CharacterSheet& sheet) {
  const auto alignment = TakeValue<Alignment>(words, kAlignmentNames);
  auto gender = TakeValue<Gender>(words, kGenderNames);
  const Race* const race = TakeRace(ruleset, words);
  for (const auto& [female, male] : kFemaleRoles) {
    if (words == male && !gender) gender = Gender::kMale;
    if (words != female) continue;
    words = male;
    gender = Gender::kFemale;
  }
  const Role* const role = ruleset.role_names.Find(std::string(words)).value_or(nullptr);
  if (role == nullptr && (race == nullptr || !words.empty())) return false;
  if (role != nullptr) sheet.role = role;
  if (race != nullptr) sheet.race = race;
  if (alignment) sheet.alignment = alignment;
  if (gender && gender != Gender::kNeuter) sheet.gender = gender;
  // The games leave out the sex that a role must start with.
  if (role != nullptr && race != nullptr && !gender && role->name == "valkyrie")
    sheet.gender = Gender::kFemale;
  return true;
}

void SettleTitle(const Ruleset& ruleset, CharacterSheet& sheet) {
  if (sheet.title.empty() || sheet.form != SpeciesId::kNone) return;
  const bool is_rank = std::ranges::any_of(ruleset.roles, [&](const Role& role) {
    return std::ranges::count(role.titles, sheet.title, Fold) > 0;
  });
  if (!sheet.is_polymorphed.value_or(!is_rank)) {
    sheet.is_polymorphed = false;
    return ReadRank(ruleset, sheet.title, sheet);
  }
  sheet.form = FormTitled(ruleset, sheet.title, sheet.hit_dice);
  if (sheet.form == SpeciesId::kNone) return;
  sheet.is_polymorphed = true;
  const Species& species = ruleset[sheet.form];
  if (species.male_name == species.female_name) return;
  if (Fold(species.male_name) == sheet.title) sheet.form_gender = Gender::kMale;
  if (Fold(species.female_name) == sheet.title) sheet.form_gender = Gender::kFemale;
}

std::optional<int> ReadAttribute(Attribute attribute, std::string_view text) {
  constexpr int kMost = 25;
  constexpr int kExceptional = 18;
  const std::optional<int> value = TakeNumber<int>(text);
  if (!value || *value < 1 || *value > kMost) return std::nullopt;
  if (text.empty())
    return attribute == Attribute::kStr && value > kExceptional ? *value + 100 : value;
  if (attribute != Attribute::kStr || value != kExceptional || !Take(text, "/"))
    return std::nullopt;
  if (text == "**" || text == "100") return kStrength18Full;
  const std::optional<int> percent = text.size() == 2 ? TakeNumber<int>(text) : std::nullopt;
  return percent >= 0 && text.empty() ? std::optional(kExceptional + percent.value_or(0))
                                      : std::nullopt;
}

}  // namespace polyrules
