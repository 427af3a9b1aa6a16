#include "core/text/screen/status.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "core/text/pattern.h"

namespace polyrules {
namespace {

// A field's label, its value, and what follows that after a slash or in parentheses.
const Pattern kField = {
    R"((?i)(?:^|[ \]])(?:(st|dx|co|in|wi|ch|hp|pw|ac|xp|exp|hd|t|wt|dlvl|\$|str|dex|con|int|wis|cha)"
    R"(|strength|dexterity|constitution|intelligence|wisdom|charisma|hit points|energy|power)"
    R"(|armor class|experience|hit dice|dungeon level|depth|time|turn|gold) ?: *)"
    R"(|(?-i:(St|Dx|Co|In|Wi|Ch)))(-?\d+)(?: ?[/(] ?([\d*]+)\)?)?)"};

constexpr std::pair<std::string_view, Attribute> kAttributeLabels[] = {
    {"st", Attribute::kStr}, {"dx", Attribute::kDex}, {"de", Attribute::kDex},
    {"co", Attribute::kCon}, {"in", Attribute::kInt}, {"wi", Attribute::kWis},
    {"ch", Attribute::kCha}};

// Each with the abbreviations that the games fall back on when the line is long.
constexpr std::pair<std::string_view, Hunger> kHungerWords[] = {
    {" Satiated Sat OvrWound Ovr ", Hunger::kSatiated},
    {" Hungry Hun Waning Wan ", Hunger::kHungry},
    {" Weak Wea Unwound Unw ", Hunger::kWeak},
    {" Fainting Fainted Starved Ftg Ftd Slipping Slipped Slp Spd ", Hunger::kFainting}};
constexpr std::pair<std::string_view, Encumbrance> kEncumbranceWords[] = {
    {" Burdened Burden Brd ", Encumbrance::kBurdened},
    {" Stressed Stress Strs Ssd ", Encumbrance::kStressed},
    {" Strained Strain Strn Snd ", Encumbrance::kStrained},
    {" Overtaxed Overtax Ovtx Otd ", Encumbrance::kOvertaxed},
    {" Overloaded Overload Ovld Old ", Encumbrance::kOverloaded}};
constexpr std::pair<std::string_view, Affliction> kAfflictionWords[] = {
    {" Stone Ston Sto ", Affliction::kStoning},
    {" Slime Slim Slm ", Affliction::kSliming},
    {" Strngl Stngl Str ", Affliction::kStrangling},
    {" FoodPois Fpois FPs Poi ", Affliction::kFoodPoisoning},
    {" TermIll Ill ", Affliction::kIllness},
    {" Blind Blnd Bnd Bl ", Affliction::kBlind},
    {" Stun Stunned Stn St ", Affliction::kStunned},
    {" Conf Confused Cnf Cf ", Affliction::kConfused},
    {" Hallu Hallucinating Hal Hl ", Affliction::kHallucinating},
    {" Lev Levitating Lv ", Affliction::kLevitating},
    {" Slip Sli Sl ", Affliction::kSlipperyFingers},
    {" Parlyz Para Par ", Affliction::kParalysed},
    {" Zzz Zz Out KO ", Affliction::kUnconscious}};
constexpr std::string_view kIdleConditions =
    " Deaf Fly Held UHold Trap Bare Busy Iron Glow Grab Icy Lava Sub Teth Legs Elbereth "
    "Unencumbered None ";

template <typename Value, size_t kSize>
std::optional<Value> Meaning(const std::pair<std::string_view, Value> (&words)[kSize],
                             const std::string& spaced_word) {
  for (const auto& [spellings, value] : words) {
    if (Contains(spellings, spaced_word)) return value;
  }
  return std::nullopt;
}

// Returns whether every word is a condition or an alignment.
bool ReadConditions(std::string_view text, CharacterSheet& sheet) {
  bool are_all = true;
  for (const absl::string_view token :
       absl::StrSplit(std::string(text), absl::ByAnyChar(" ,"), absl::SkipEmpty())) {
    const std::string word = " " + std::string(token) + " ";
    if (const auto hunger = Meaning(kHungerWords, word)) {
      sheet.hunger = hunger;
    } else if (const auto encumbrance = Meaning(kEncumbranceWords, word)) {
      sheet.encumbrance = encumbrance;
    } else if (const auto affliction = Meaning(kAfflictionWords, word)) {
      sheet.afflictions.Add(*affliction);
    } else if (Contains(" Ride Rid Rd ", word)) {
      sheet.is_riding = true;
    } else if (const auto alignment = ValueNamed<Alignment>(kAlignmentNames, Fold(word))) {
      sheet.alignment = alignment;
    } else {
      are_all &= Contains(kIdleConditions, word);
    }
  }
  return are_all;
}

void SetPair(std::optional<int> value, std::optional<int> most, std::optional<int>& shown,
             std::optional<int>& shown_most) {
  shown = value;
  if (most) shown_most = most;
}

void ReadField(const std::string& label, const std::string& first, const std::string& second,
               CharacterSheet& sheet) {
  const std::optional<int> value = NumberIn(first);
  const auto is = [&](std::string_view labels) { return Contains(labels, "|" + label + "|"); };
  if (is("|hp|hit points|")) return SetPair(value, NumberIn(second), sheet.hp, sheet.max_hp);
  if (is("|pw|energy|power|"))
    return SetPair(value, NumberIn(second), sheet.energy, sheet.max_energy);
  if (is("|xp|exp|experience|")) {
    if (value >= 1 && value <= kHighestHeroLevel) sheet.level = value;
    // Language agents print both, and 0 hit dice for the natural body.
    if (!sheet.hit_dice) sheet.is_polymorphed = false;
  } else if (is("|hd|hit dice|")) {
    sheet.hit_dice = value;
    sheet.is_polymorphed = true;
  } else if (is("|dlvl|dungeon level|depth|")) {
    if (value >= 1 && value <= kDeepestLevel) sheet.depth = value;
  } else if (is("|t|time|turn|")) {
    if (value >= 1 && value <= kLargestStat) sheet.turn = value;
  } else if (is("|ac|armor class|")) {
    sheet.armor_class = value;
  } else if (is("|$|gold|")) {
    sheet.gold = value;
  } else if (is("|wt|")) {
    sheet.weight = value;
  } else {
    for (const auto& [start, attribute] : kAttributeLabels) {
      if (!label.starts_with(start)) continue;
      // After the whole word comes NLE's pair: out of 25, and on the one scale.
      const bool is_pair = label == "strength" && NumberIn(second) >= value && second[0] != '0';
      sheet.attributes[Index(attribute)] =
          is_pair ? NumberIn(second)
                  : ReadAttribute(attribute, second.empty() ? first : first + "/" + second);
    }
  }
}

void ReadNameAndTitle(std::string_view text, CharacterSheet& sheet) {
  static const Pattern kTitle = {R"(\[?\S.*? the ([A-Z][A-Za-z' -]*?) *\]? *)"};
  if (std::string title; Matches(text, kTitle, title)) {
    sheet.title = Fold(title);
    sheet.form = SpeciesId::kNone;
  }
}

// SlashTHEM names the branch in place of "Dlvl", and ends the first line with "ValHumFemNeu".
void ReadVariantFields(const Ruleset& ruleset, std::string_view text, CharacterSheet& sheet) {
  static const Pattern kBranch = {R"(^[A-Z][A-Za-z' ]*(?::|, level )(\d+) +\$:)"};
  static const Pattern kCodes = {R"(Ch\d+ +([A-Za-z]{3})([A-Za-z]{3})(Mal|Fem)(Law|Neu|Cha))"};
  if (std::string depth; Finds(text, kBranch, depth)) ReadField("dlvl", depth, "", sheet);
  std::string role;
  std::string race;
  std::string gender;
  std::string alignment;
  if (!Finds(text, kCodes, role, race, gender, alignment)) return;
  const auto only = [](const auto& origins, const std::string& code) {
    const auto starts = [&](const Origin& origin) { return origin.name.starts_with(Fold(code)); };
    return std::ranges::count_if(origins, starts) == 1 ? &*std::ranges::find_if(origins, starts)
                                                       : nullptr;
  };
  if (const Role* const found = only(ruleset.roles, role)) sheet.role = found;
  race = race == "Clk" ? "Clo" : race == "Gul" ? "Gho" : race;
  if (const Race* const found = only(ruleset.races, race)) sheet.race = found;
  sheet.gender = gender == "Fem" ? Gender::kFemale : Gender::kMale;
  sheet.alignment = alignment == "Law"   ? Alignment::kLawful
                    : alignment == "Neu" ? Alignment::kNeutral
                                         : Alignment::kChaotic;
}

// Of an earlier status in the same text, nothing lasts that this line shows by leaving it out.
void StartSecondLine(CharacterSheet& sheet) {
  sheet.hit_dice.reset();
  if (!sheet.has_all_conditions) return;
  sheet.hunger.reset();
  sheet.encumbrance.reset();
  sheet.afflictions = {};
}

// Lines without a number: "Hunger: Not Hungry", or a title or conditions by themselves.
bool ReadWordyLine(std::string_view text, bool is_expected, CharacterSheet& sheet) {
  static const Pattern kWordy = {R"((?i)(?:hunger|encumbrance|alignment|conditions?): *(.*))"};
  static const Pattern kAside = {
      R"((?i)(?:position|score|s|monster level|dungeon number|level number): *[\d|, ()]+)"};
  if (std::string words; Matches(text, kWordy, words)) {
    if (Fold(words) != "not hungry") ReadConditions(words, sheet);
    return true;
  }
  if (Matches(text, kAside)) return true;
  if (!is_expected) return false;
  static const Pattern kName = {R"(\[?[A-Z]\S* the [A-Z][A-Za-z' -]*\]?)"};
  if (Matches(text, kName)) {
    ReadNameAndTitle(text, sheet);
    return true;
  }
  CharacterSheet tried = sheet;
  if (!ReadConditions(text, tried)) return false;
  sheet = std::move(tried);
  return true;
}

}  // namespace

bool IsStatus(std::string_view text) {
  static const Pattern kBareAttributes = {R"(St\d\S* Dx\d)"};
  std::string label;
  return (Contains(text, ":") && Finds(text, kField, label) && !label.empty()) ||
         (Contains(text, " Dx") && Finds(text, kBareAttributes));
}

bool ReadStatus(const Ruleset& ruleset, std::string_view text, bool cut, bool is_expected,
                CharacterSheet& sheet) {
  static const Pattern kLastLine = {R"(HP:.* AC:)"};
  // What a window has left of "HP:96(96)" is whole if the maximum has no more digits.
  static const Pattern kHpWithoutLabel = {R"(^(\d+)\((\d+)\) Pw:)"};
  if (cut && !text.ends_with(')')) text = Trimmed(text.substr(0, text.rfind(' ') + 1));
  if (!IsStatus(text))
    return ReadWordyLine(text, is_expected && !cut, sheet) || (cut && is_expected);

  const bool is_last_line = Finds(text, kLastLine);
  if (is_last_line) StartSecondLine(sheet);
  re2::StringPiece rest(text.data(), text.size());
  re2::StringPiece label;
  re2::StringPiece bare_label;
  std::string first;
  std::string second;
  bool is_first = true;
  while (RE2::FindAndConsume(&rest, *kField, &label, &bare_label, &first, &second)) {
    if (label.empty()) label = bare_label;
    if (std::exchange(is_first, false))
      ReadNameAndTitle(text.substr(0, label.data() - text.data()), sheet);
    ReadField(Fold({label.data(), label.size()}), first, second, sheet);
  }
  ReadConditions({rest.data(), rest.size()}, sheet);
  ReadVariantFields(ruleset, text, sheet);
  if (Finds(text, kHpWithoutLabel, first, second) && first.size() == second.size())
    ReadField("hp", first, second, sheet);
  sheet.has_all_conditions |= is_last_line && !cut;
  return true;
}

}  // namespace polyrules
