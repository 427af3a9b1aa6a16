#include "core/text/screen/enlightenment.h"

#include "absl/strings/str_replace.h"
#include "core/text/pattern.h"

namespace polyrules {
namespace {

// What follows "you ", in the present.
constexpr std::pair<std::string_view, Power> kPowerPhrases[] = {
    {"have polymorph control", Power::kControl},
    {"are polymorphing", Power::kPolymorphitis},
    {"have polymorphitis", Power::kPolymorphitis},
    {"would polymorph", Power::kPolymorphitis},
    {"regenerate", Power::kRegeneration},
    {"are poison resistant", Power::kPoisonResistance},
    {"are telepathic", Power::kTelepathy},
    {"can not change from your current form", Power::kUnchanging},
    {"are magic protected", Power::kMagicResistance},
    {"are petrification resistant", Power::kStoningResistance},
    {"are immune to sickness", Power::kSicknessResistance},
    {"are fire resistant", Power::kFireResistance},
    {"are cold resistant", Power::kColdResistance},
    {"are sleep resistant", Power::kSleepResistance},
    {"are disintegration resistant", Power::kDisintegrationResistance},
    {"are shock resistant", Power::kShockResistance},
    {"are acid resistant", Power::kAcidResistance},
    {"are flying", Power::kFlying},
    {"can fly", Power::kFlying},
    {"have fixed abilities", Power::kSustainAbility},
    {"are protected from shape changers", Power::kProtectionFromShapeChangers},
    {"aggravate monsters", Power::kAggravateMonster},
    {"can survive without air", Power::kMagicalBreathing},
    {"have mana regeneration", Power::kEnergyRegeneration},
    {"take half physical damage", Power::kHalfPhysicalDamage},
    {"take reduced physical damage", Power::kHalfPhysicalDamage},
    {"have physical resistance", Power::kHalfPhysicalDamage},
    {"have slower digestion", Power::kSlowDigestion},
    {"fall asleep", Power::kRestfulSleep},
    {"can teleport", Power::kTeleportitis},
    {"have teleportitis", Power::kTeleportitis},
    {"have teleport control", Power::kTeleportControl},
    {"have automatic searching", Power::kSearching},
    {"are stealthy", Power::kStealth},
    {"are warned", Power::kWarning},
    {"cause conflict", Power::kConflict},
    {"hunger rapidly", Power::kHunger},
    {"are invisible", Power::kInvisibility},
    {"see invisible", Power::kSeeInvisible},
    {"are fast", Power::kSpeed}};

constexpr std::pair<std::string_view, Affliction> kAfflictionPhrases[] = {
    {"are turning to stone", Affliction::kStoning},
    {"are turning into slime", Affliction::kSliming},
    {"are being strangled", Affliction::kStrangling},
    {"are terminally sick from illness", Affliction::kIllness},
    {"are sick from illness", Affliction::kIllness},
    {"are terminally sick from food poisoning", Affliction::kFoodPoisoning},
    {"are sick from food poisoning", Affliction::kFoodPoisoning},
    {"are nauseated", Affliction::kNauseous},
    {"are stunned", Affliction::kStunned},
    {"are confused", Affliction::kConfused},
    {"are hallucinating", Affliction::kHallucinating},
    {"are temporarily blind", Affliction::kBlind},
    {"are permanently blind", Affliction::kBlind},
    {"are blinded", Affliction::kBlind},
    {"are levitating", Affliction::kLevitating},
    {"have slippery", Affliction::kSlipperyFingers},
    {"are temporarily acid resistant", Affliction::kResistingAcid},
    {"are temporarily petrification resistant", Affliction::kResistingStoning}};

constexpr auto kLongAttributeNames = std::to_array<std::string_view>(
    {"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"});

// Folded, without its full stop, and as a living hero would be told it.
std::string InThePresent(std::string_view text) {
  const std::string folded = Fold(text);
  return absl::StrReplaceAll(std::string(Trimmed(folded, " .")),
                             {{"you weren't ", "you are not "},
                              {"you aren't ", "you are not "},
                              {"you were ", "you are "},
                              {"you had ", "you have "},
                              {"you could ", "you can "},
                              {"you saw ", "you see "},
                              {"you fell ", "you fall "},
                              {"you took ", "you take "},
                              {"you caused ", "you cause "},
                              {"you hungered ", "you hunger "},
                              {"you aggravated ", "you aggravate "},
                              {"you regenerated", "you regenerate"},
                              {" was ", " is "},
                              {"-protected", " protected"},
                              {"-resistant", " resistant"}});
}

// Wizard mode may add where a property comes from.
bool Says(std::string_view predicate, std::string_view phrase) {
  return Take(predicate, phrase) &&
         (predicate.empty() ||
          (Contains(" ,;", predicate.substr(0, 1)) && !predicate.starts_with(" of ")));
}

class SentenceReader {
 public:
  SentenceReader(const Ruleset& ruleset, std::string_view text, CharacterSheet& sheet)
      : ruleset_(ruleset), sentence_(InThePresent(text)), sheet_(sheet) {}

  bool Read() {
    if (ReadWelcome() || ReadAmulet() || ReadPrompt()) return true;
    if (sentence_.starts_with("your ")) return ReadAttributeLine() || ReadOtherNumber();
    if (!sentence_.starts_with("you ")) return ReadSetting() || ReadOlderScreen();
    return ReadBackground() || ReadForm() || ReadPoints() || ReadPlace() || ReadLuck() ||
           ReadSteed() || ReadCondition() || ReadProperty();
  }

 private:
  bool Is(const Pattern& pattern) {
    first_ = second_ = third_ = "";
    switch (pattern->NumberOfCapturingGroups()) {
      case 0: return Matches(sentence_, pattern);
      case 1: return Matches(sentence_, pattern, first_);
      case 2: return Matches(sentence_, pattern, first_, second_);
      default: return Matches(sentence_, pattern, first_, second_, third_);
    }
  }

  SpeciesId SpeciesNamed(const std::string& name) const {
    return ruleset_.species_names.Find(name).value_or(SpeciesId::kNone);
  }

  bool ReadWelcome() {
    static const Pattern kWelcome = {R"(.*welcome to [\w']+! you are an? ([a-z ]+).*)"};
    static const Pattern kWelcomeBack = {R"(.*, the ([a-z ]+), welcome back to .*)"};
    static const Pattern kNameAndPerson = {
        R"(.*, ((?:lawful|neutral|chaotic) (?:fe)?male [a-z ]+))"};
    static const Pattern kScreenTitle = {R"(.* the ([a-z ]+)'s? attributes:)"};
    return (Is(kWelcome) || Is(kWelcomeBack) || Is(kNameAndPerson) || Is(kScreenTitle)) &&
           ReadPerson(ruleset_, first_, sheet_);
  }

  bool ReadAmulet() {
    static const Pattern kSaved = {"your life (?:will be|would have been) saved"};
    static const Pattern kSecondChance = {"you (?:will be|would have been) given a second chance"};
    if (Is(kSaved)) return sheet_.has_life_saving = true;
    if (Is(kSecondChance)) return sheet_.has_second_chance = true;
    return false;
  }

  // Its wording gives control away, except where a blessed potion can lend that.
  bool ReadPrompt() {
    if (sentence_.starts_with("attempt to become what kind of monster?")) {
      sheet_.absent_powers.Add(Power::kControl);
      return ReadPerson(ruleset_, "doppelganger", sheet_);
    }
    if (!sentence_.starts_with("become what kind of monster?") ||
        ruleset_.hero.blessed_potion_gives_control)
      return false;
    sheet_.powers.Add(Power::kControl);
    return true;
  }

  bool ReadSteed() {
    static const Pattern kRiding = {
        R"(you are riding (?:(?:your|the|an?) )?(?:invisible )?(?:saddled )?(.+?)(?: called .*)?)"};
    if (!Is(kRiding)) return false;
    sheet_.steed = SpeciesNamed(first_);
    return sheet_.is_riding = true;
  }

  bool ReadBackground() {
    // The role is left out where the rank is its name.
    static const Pattern kWithRole = {R"(you are (?:actually )?an? (.+), a level (\d+) (.+))"};
    static const Pattern kWithRace = {R"(you are (?:actually )?an? (.+), level (\d+) (.+))"};
    static const Pattern kMission = {R"(you are (?:\w+ )?(\w+), (?:\w+ )?on a mission for .*)"};
    static const Pattern kOwnAlignment = {R"(you are actually (lawful|neutral|chaotic))"};
    if (const bool has_role = Is(kWithRole); has_role || Is(kWithRace)) {
      if (!ReadPerson(ruleset_, has_role ? third_ : third_ + " " + first_, sheet_)) return false;
      if (const auto level = NumberIn(second_); level >= 1 && level <= kHighestHeroLevel)
        sheet_.level = level;
      sheet_.is_polymorphed = sentence_.starts_with("you are actually");
    } else if (Is(kMission)) {
      sheet_.alignment = ValueNamed<Alignment>(kAlignmentNames, first_);
    } else if (Is(kOwnAlignment)) {
      sheet_.own_alignment = ValueNamed<Alignment>(kAlignmentNames, first_);
    } else if (sentence_ == "you are left-handed") {
      sheet_.left_handed = ruleset_.hero.can_be_left_handed;
    } else {
      return false;
    }
    return true;
  }

  bool ReadForm() {
    static const Pattern kInForm = {
        R"(you are (?:currently )?in (?:(male|female) )?(?:.+ in )?(.+) form)"};
    static const Pattern kPolymorphed = {
        R"(you are polymorphed into an? (?:.+ in )?(.+?)(?: form)?(?: \((\d+)\))?)"};
    static const Pattern kLycanthrope = {
        R"(you are an? (were\w+)( in beast form)?(?: \((\d+)\))?)"};
    static const Pattern kHitDice = {R"(you have (\d+) hit di[ec].*)"};
    if (Is(kInForm) && SpeciesNamed(second_) != SpeciesId::kNone) {
      sheet_.form_gender = ValueNamed<Gender>(kGenderNames, first_);
      return TakeForm(second_, "");
    }
    if (Is(kPolymorphed)) return TakeForm(first_, second_);
    if (Is(kLycanthrope) && ruleset_[SpeciesNamed(first_)].other_variant != SpeciesId::kNone) {
      sheet_.beast = SpeciesNamed(first_);
      return second_.empty() || TakeForm(first_, third_);
    }
    if (!Is(kHitDice)) return false;
    sheet_.hit_dice = NumberIn(first_);
    sheet_.is_polymorphed = true;
    return true;
  }

  bool TakeForm(const std::string& name, const std::string& turns_left) {
    if (SpeciesNamed(name) == SpeciesId::kNone) return false;
    sheet_.form = SpeciesNamed(name);
    sheet_.is_polymorphed = true;
    if (NumberIn(turns_left) > 0) sheet_.form_turns_left = NumberIn(turns_left);
    return true;
  }

  bool ReadPoints() {
    static const Pattern kPoints = {
        R"(you have (?:all |only )?(\d+|no|both)(?: out of (\d+))? (hit|energy) points?\b.*)"};
    static const Pattern kNutrition = {R"(you have (-?\d+) points of nutrition.*)"};
    if (Is(kNutrition)) return (sheet_.nutrition = NumberIn(first_)).has_value();
    if (!Is(kPoints)) return false;
    const std::optional<int> points = first_ == "no" ? 0 : first_ == "both" ? 2 : NumberIn(first_);
    (third_ == "hit" ? sheet_.hp : sheet_.energy) = points;
    (third_ == "hit" ? sheet_.max_hp : sheet_.max_energy) =
        second_.empty() ? points : NumberIn(second_);
    return true;
  }

  bool ReadPlace() {
    static const Pattern kLevel = {R"(you are in (.+), on level (\d\d?)\b.*)"};
    static const Pattern kTurns = {R"(you entered the dungeon (\d{1,9}) turns? ago)"};
    if (Is(kLevel)) {
      // The Quest counts its own levels.
      if (first_ != "the quest" && NumberIn(second_) > 0) sheet_.depth = NumberIn(second_);
    } else if (Is(kTurns) && NumberIn(first_) > 0) {
      sheet_.turn = NumberIn(first_);
    } else if (sentence_ == "you have just started your adventure") {
      sheet_.turn = 1;
    } else {
      return false;
    }
    return true;
  }

  bool ReadLuck() {
    static const Pattern kLucky = {R"(you are (very |extremely )?(un)?lucky(?: \((-?\d\d?)\))?)"};
    if (sentence_ == "you have extra luck" || sentence_ == "you have reduced luck") {
      sheet_.luck_items = Contains(sentence_, "extra") ? 1 : -1;
      return true;
    }
    if (!Is(kLucky)) return false;
    Range luck = first_.empty()      ? Range{1, 4}
                 : first_ == "very " ? Range{5, 9}
                                     : Range{10, kMostLuck};
    if (!second_.empty()) luck = {-luck.high, -luck.low};
    if (const std::optional<int> exact = NumberIn(third_)) luck = {*exact, *exact};
    sheet_.luck = luck;
    return true;
  }

  bool ReadCondition() {
    static const Pattern kCondition = {
        R"(you are (not hungry|\w+)(?: from severe hunger| due to starvation)?(?: <(-?\d+)>)?(?:; movement .*)?)"};
    if (!Is(kCondition)) return false;
    if (const auto hunger = ValueNamed<Hunger>(kHungerNames, first_)) {
      sheet_.hunger = hunger;
      if (!second_.empty()) sheet_.nutrition = NumberIn(second_);
      return true;
    }
    const auto encumbrance = ValueNamed<Encumbrance>(kEncumbranceNames, first_);
    if (!encumbrance) return false;
    sheet_.encumbrance = encumbrance;
    return true;
  }

  bool ReadProperty() {
    const std::string_view predicate = std::string_view(sentence_).substr(4);
    for (const auto& [phrase, power] : kPowerPhrases) {
      if (!Says(predicate, phrase)) continue;
      sheet_.powers.Add(power);
      return true;
    }
    for (const auto& [phrase, affliction] : kAfflictionPhrases) {
      if (!Says(predicate, phrase)) continue;
      sheet_.afflictions.Add(affliction);
      return true;
    }
    return false;
  }

  bool ReadAttributeLine() {
    static const Pattern kAttribute = {R"(your (\w+) is ([\d/*]+)( \(.*\))?)"};
    static const Pattern kBase = {R"(base:([\d/*]+))"};
    static const Pattern kPeak = {R"(peak:([\d/*]+))"};
    const auto attribute =
        Is(kAttribute) ? ValueNamed<Attribute>(kLongAttributeNames, first_) : std::nullopt;
    if (!attribute) return false;
    const size_t index = Index(*attribute);
    sheet_.attributes[index] = ReadAttribute(*attribute, second_);
    if (Finds(third_, kBase, first_)) sheet_.bases[index] = ReadAttribute(*attribute, first_);
    if (Finds(third_, kPeak, first_)) sheet_.peaks[index] = ReadAttribute(*attribute, first_);
    return true;
  }

  bool ReadOtherNumber() {
    static const Pattern kNumber = {
        R"(your (armor class is|alignment is|wallet contain\w+) (-?\d+).*)"};
    if (sentence_ == "your luck is zero") return (sheet_.luck = Range()).has_value();
    if (!Is(kNumber)) return false;
    (first_.starts_with("armor")       ? sheet_.armor_class
     : first_.starts_with("alignment") ? sheet_.alignment_record
                                       : sheet_.gold) = NumberIn(second_);
    return true;
  }

  bool ReadSetting() {
    static const Pattern kWeight = {R"(inventory: (\d+)/\d+ weight.*)"};
    if (Is(kWeight)) return (sheet_.weight = NumberIn(first_)).has_value();
    if (sentence_.starts_with("there is a full moon in effect")) return sheet_.full_moon = true;
    if (sentence_ == "it is nighttime" || sentence_ == "it is the midnight hour")
      return sheet_.night = true;
    return false;
  }

  // The 3.4 family lists the character as it started, and then as it is.
  bool ReadOlderScreen() {
    static const Pattern kEntry = {
        R"((name|race|role|gender|alignment)(?: \(base\))? ?: ([a-z -]+))"};
    if (!Is(kEntry)) return false;
    if (first_ == "alignment") {
      sheet_.alignment = ValueNamed<Alignment>(kAlignmentNames, second_);
    } else if (first_ == "gender") {
      if (second_ != "neuter") sheet_.gender = ValueNamed<Gender>(kGenderNames, second_);
    } else if (first_ == "race" && sheet_.race != nullptr && sheet_.race->name != second_) {
      return TakeForm(second_, "");
    } else if (first_ != "name") {
      return ReadPerson(ruleset_, second_, sheet_);
    }
    return true;
  }

  const Ruleset& ruleset_;
  std::string sentence_;
  CharacterSheet& sheet_;
  // The groups of the last pattern.
  std::string first_;
  std::string second_;
  std::string third_;
};

}  // namespace

bool ReadEnlightenment(const Ruleset& ruleset, std::string_view text, CharacterSheet& sheet) {
  return SentenceReader(ruleset, text, sheet).Read();
}

void EndEnlightenment(CharacterSheet& sheet) {
  sheet.has_all_powers = true;
  if (!sheet.luck) sheet.luck = Range();
}

}  // namespace polyrules
