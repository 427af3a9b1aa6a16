#include "server/api/read/pasted_hero.h"

#include <algorithm>

#include "core/rules/hero/stats.h"
#include "server/api/read/checker.h"
#include "server/api/read/overlay.h"
#include "server/api/read/repeated.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

struct HungerBand {
  Range nutrition;
  int typical;
};

constexpr int kMostUnsatiated = 1000;
// By Hunger.
constexpr HungerBand kHungerBands[] = {{{kMostUnsatiated + 1, kLargestStat}, 1250},
                                       {{kHungryNutrition + 1, kMostUnsatiated}, 0},
                                       {{kWeakNutrition + 1, kHungryNutrition}, 100},
                                       {{1, kWeakNutrition}, 25},
                                       {{-kLargestStat, 0}, -50}};

// Those that every game's status line would show.
constexpr EnumSet<Affliction> kShownAfflictions = {
    Affliction::kSliming,       Affliction::kIllness,     Affliction::kFoodPoisoning,
    Affliction::kStunned,       Affliction::kBlind,       Affliction::kConfused,
    Affliction::kHallucinating, Affliction::kStoning,     Affliction::kLevitating,
    Affliction::kStrangling,    Affliction::kUnconscious, Affliction::kParalysed};

template <typename Body>
void WriteHitPoints(const CharacterSheet& sheet, Body& body, Notes& notes) {
  if (sheet.max_hp > 0)
    body.set_max_hp(std::min(std::max(sheet.max_hp, sheet.hp).value_or(0), kLargestStat));
  if (sheet.hp > 0) body.set_hp(std::min(sheet.hp.value_or(0), kLargestStat));
  // A form's default maximum may be less.
  if (std::is_same_v<Body, v1::Form> && body.has_hp() && !body.has_max_hp())
    body.set_max_hp(body.hp());
  if (sheet.hp && sheet.hp <= 0)
    notes.about_hero.push_back(
        {HeroFact::kHitPoints, "The text shows a dead hero, who is taken as alive."});
}

void WriteCharacter(const CharacterSheet& sheet, const Ruleset& ruleset, v1::Hero& hero) {
  if (sheet.role != nullptr) hero.set_role(std::string(sheet.role->name));
  if (sheet.race != nullptr) hero.set_race(std::string(sheet.race->name));
  if (sheet.gender) hero.set_gender(ToSchema(*sheet.gender));
  if (sheet.alignment) hero.set_alignment(ToSchema(*sheet.alignment));
  if (sheet.alignment_record)
    hero.set_alignment_record(std::clamp(*sheet.alignment_record, -kLargestStat, kLargestStat));
  if (sheet.level) hero.set_level(*sheet.level);
  const auto energy = [](std::optional<int> shown) {
    return std::clamp(shown.value_or(0), 0, kLargestStat);
  };
  if (sheet.energy) hero.set_energy(energy(sheet.energy));
  if (sheet.max_energy) hero.set_max_energy(energy(std::max(sheet.max_energy, sheet.energy)));
  hero.set_left_handed(sheet.left_handed);
  // Only a lycanthrope takes a beast's form.
  const bool is_beast = ruleset[sheet.form].other_variant != SpeciesId::kNone;
  hero.set_lycanthropy(ruleset[is_beast ? sheet.form : sheet.beast].unique_name);
}

void WriteBody(const CharacterSheet& sheet, const Ruleset& ruleset, bool has_form, v1::Hero& hero,
               Notes& notes) {
  if (!sheet.is_polymorphed.value_or(has_form)) return WriteHitPoints(sheet, hero, notes);
  if (sheet.form == SpeciesId::kNone && !has_form) {
    notes.assumptions.emplace_back(
        "The text shows a hero in a form, but not which, so its hit points and attributes are left "
        "out.");
    return;
  }
  v1::Form& form = *hero.mutable_form();
  const Species& species = ruleset[sheet.form];
  form.set_species(species.unique_name);
  WriteHitPoints(sheet, form, notes);
  if (sheet.form_gender && HasEitherGender(species)) form.set_gender(ToSchema(*sheet.form_gender));
  if (sheet.form_turns_left) form.set_turns_left(std::min(*sheet.form_turns_left, kLargestStat));
}

void WriteNutrition(const CharacterSheet& sheet, v1::Hero& hero, Notes& notes) {
  if (sheet.nutrition)
    return hero.set_nutrition(std::clamp(*sheet.nutrition, -kLargestStat, kLargestStat));
  if (!sheet.hunger && !sheet.has_all_conditions) return;
  const Hunger hunger = sheet.hunger.value_or(Hunger::kNotHungry);
  const HungerBand& band = kHungerBands[Index(hunger)];
  if (hero.has_nutrition() && hero.nutrition() >= band.nutrition.low &&
      hero.nutrition() <= band.nutrition.high)
    return;
  hero.clear_nutrition();
  if (hunger == Hunger::kNotHungry) return;
  hero.set_nutrition(band.typical);
  notes.about_hero.push_back(
      {HeroFact::kNutrition, absl::StrFormat("Nutrition is %d, as the hero is %s.", band.typical,
                                             kHungerNames[Index(hunger)])});
}

// Of what was known before.
void ForgetWhatHasPassed(const CharacterSheet& sheet, v1::Hero& hero) {
  if (sheet.has_all_powers) {
    hero.clear_intrinsics();
    hero.clear_lycanthropy();
    hero.clear_lycanthropy_from_bite();
  }
  if (sheet.has_all_conditions || sheet.encumbrance || sheet.weight) hero.clear_unlisted_weight();
  if (!sheet.has_all_conditions) return;
  const auto has_passed = [&](int number) {
    if (number <= 0 || number > v1::Affliction_MAX) return false;
    const auto affliction = static_cast<Affliction>(number - 1);
    return kShownAfflictions.Has(affliction) && !sheet.afflictions.Has(affliction);
  };
  EraseIf(*hero.mutable_afflictions(), has_passed);
  EraseIf(*hero.mutable_countdowns(),
          [&](const v1::Countdown& countdown) { return has_passed(countdown.affliction()); });
}

}  // namespace

void WriteShownHero(const Screen& screen, const v1::Form& given_form, v1::Scenario& scenario,
                    Notes& notes) {
  const CharacterSheet& sheet = screen.hero;
  v1::Scenario shown;
  if (sheet.depth) shown.set_depth(*sheet.depth);
  if (sheet.turn) shown.set_turn(*sheet.turn);
  shown.set_night(sheet.night);
  shown.set_full_moon(sheet.full_moon);
  WriteCharacter(sheet, *screen.ruleset, *shown.mutable_hero());
  const bool has_form = scenario.hero().has_form() || !IsBlank(given_form.species());
  WriteBody(sheet, *screen.ruleset, has_form, *shown.mutable_hero(), notes);
  ForgetWhatHasPassed(sheet, *scenario.mutable_hero());
  Overlay(shown, scenario);
  WriteNutrition(sheet, *scenario.mutable_hero(), notes);
}

}  // namespace polyrules::api
