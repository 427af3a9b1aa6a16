#include "server/api/read/defaults.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/api/read/checker.h"
#include "server/api/read/pack_lines.h"

namespace polyrules::api {
namespace {

// By Defaulted.
constexpr HeroFact kFactOfDefault[] = {HeroFact::kOrigin,
                                       HeroFact::kOrigin,
                                       HeroFact::kGender,
                                       HeroFact::kAlignment,
                                       HeroFact::kLevel,
                                       HeroFact::kHitPoints,
                                       HeroFact::kHitPoints,
                                       HeroFact::kHitPoints,
                                       HeroFact::kCapacity,
                                       HeroFact::kCapacity,
                                       HeroFact::kDexterity,
                                       HeroFact::kOtherAttributes,
                                       HeroFact::kOtherAttributes,
                                       HeroFact::kOtherAttributes,
                                       HeroFact::kEnergy,
                                       HeroFact::kNutrition,
                                       HeroFact::kLuck,
                                       HeroFact::kFormTurns,
                                       HeroFact::kPack,
                                       HeroFact::kDepth};
static_assert(std::size(kFactOfDefault) == Index(Defaulted::kDepth) + 1);

std::string WordsForDefault(Defaulted field, const World& world) {
  using enum Defaulted;
  const Hero& hero = world.hero;
  const auto attribute = [&](const char* name, Attribute which) {
    return absl::StrCat(name, " ", hero.natural.attributes[which]);
  };
  const char* const where = hero.form ? " in the natural body" : "";
  switch (field) {
    case kRace: return std::string(hero.race->name);
    case kRole: return std::string(hero.role->name);
    case kGender: return std::string(kGenderNames[Index(hero.natural.gender)]);
    case kAlignment: return std::string(kAlignmentNames[Index(hero.alignment)]);
    case kLevel: return absl::StrCat("level ", hero.level);
    case kHp: return absl::StrCat(hero.natural.hp, " hit points", where);
    case kMaxHp: return absl::StrCat("a maximum of ", hero.natural.max_hp, " hit points", where);
    case kFormHp: return absl::StrCat(hero.body().hp, " hit points in the form");
    case kCon: return attribute("Con", Attribute::kCon);
    case kStr: return attribute("Str", Attribute::kStr);
    case kDex: return attribute("Dex", Attribute::kDex);
    case kInt: return attribute("Int", Attribute::kInt);
    case kWis: return attribute("Wis", Attribute::kWis);
    case kCha: return attribute("Cha", Attribute::kCha);
    case kEnergy: return absl::StrCat(hero.energy, " energy");
    case kNutrition: return absl::StrCat("nutrition ", hero.nutrition);
    case kLuck: return absl::StrCat("Luck ", hero.luck);
    case kFormTurns:
      return absl::StrCat(hero.form.value_or(Form()).turns_left, " turns left in the form");
    case kPack: return "nothing worn or carried";
    case kDepth: break;
  }
  return absl::StrCat("depth ", world.depth);
}

}  // namespace

EnumSet<Defaulted> DefaultsOf(const v1::Scenario& message) {
  using enum Defaulted;
  const v1::Hero& hero = message.hero();
  const v1::Attributes& attributes = hero.attributes();
  EnumSet<Defaulted> defaults;
  const auto unless = [&](bool is_given, Defaulted field) {
    if (!is_given) defaults.Add(field);
  };
  unless(!IsBlank(hero.race()), kRace);
  unless(!IsBlank(hero.role()), kRole);
  unless(hero.gender() != v1::GENDER_UNSPECIFIED, kGender);
  unless(hero.alignment() != v1::ALIGNMENT_UNSPECIFIED, kAlignment);
  unless(hero.has_level(), kLevel);
  unless(hero.has_hp(), kHp);
  unless(hero.has_max_hp() || !hero.has_hp(), kMaxHp);
  unless(!hero.has_form() || hero.form().has_hp(), kFormHp);
  unless(attributes.has_con(), kCon);
  unless(attributes.has_str(), kStr);
  unless(attributes.has_dex(), kDex);
  unless(attributes.has_int_(), kInt);
  unless(attributes.has_wis(), kWis);
  unless(attributes.has_cha(), kCha);
  unless(hero.has_energy(), kEnergy);
  unless(hero.has_nutrition(), kNutrition);
  unless(hero.luck() != 0 || hero.has_luck_range(), kLuck);
  unless(!hero.has_form() || hero.form().has_turns_left(), kFormTurns);
  unless(HasPack(hero), kPack);
  unless(message.has_depth(), kDepth);
  return defaults;
}

std::string NameDefaults(EnumSet<Defaulted> defaults, EnumSet<HeroFact> facts, const World& world) {
  std::string sentence;
  for (size_t i = 0; i < std::size(kFactOfDefault); ++i) {
    const auto field = static_cast<Defaulted>(i);
    if (!defaults.Has(field) || !facts.Has(kFactOfDefault[i])) continue;
    absl::StrAppend(&sentence, sentence.empty() ? "Not given, so taken as: " : ", ",
                    WordsForDefault(field, world));
  }
  if (!sentence.empty()) sentence += '.';
  return sentence;
}

}  // namespace polyrules::api
