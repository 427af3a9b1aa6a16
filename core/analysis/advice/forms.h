#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/advice/figure.h"
#include "core/analysis/advice/form_features.h"
#include "core/analysis/advice/meal_odds.h"
#include "core/analysis/advice/melee_rating.h"
#include "core/state/actions.h"
#include "core/state/events.h"

namespace polyrules {

// What each form would do for a hero. Every figure comes from trying the rules on a copy of the
// hero. The schema's advice.proto describes each.

// Why asking for a species never gives it.
enum class Ban : uint8_t {
  kNone,
  kGenocided,
  kUnique,
  kOwnRace,
  kPlaceholder,
  kNoPolymorph,
  kUndeadSlayer,
  kDiverted
};

struct ShedItem {
  size_t index = 0;  // In the pack at the start.
  Fate fate{};
};

struct FormFacts {
  SpeciesId species{};
  Ban ban{};  // If there is one, nothing below is set.
  double failure = 0;
  double touch_damage = 0;
  double ends_at_once = 0;
  double hp = 0;
  double turns = 0;
  int capacity = 0;
  Encumbrance encumbrance{};
  int64_t excess_weight = 0;
  int armor_class = 0;
  MeleeRating melee;
  std::optional<MealOdds> meal;
  EnumSet<Feature> features;
  std::vector<Slot> armor_slots;
  int armor_kept = 0;
  std::vector<ShedItem> shed;
  bool petrifies_hero = false;
  bool unhorses = false;
  std::optional<int> cost;
  std::optional<int> cost_in_nutrition;
};

struct FormSurvey {
  int natural_capacity = 0;
  int armor_worn = 0;
  int natural_armor_class = 0;
  MeleeRating natural_melee;
  std::optional<MealOdds> natural_meal;
  std::vector<FormFacts> forms;  // In the order asked.
};

// The start from which forms are judged: the hero is in the natural body, and each unidentified
// thing that is worn is a type that gives no powers, if it can be.
World PlainStart(const Scenario& scenario);

struct FormQuestion {
  std::vector<SpeciesId> species;
  Foe foe;
  std::vector<Possibility> meal;  // None, if no meal is in question.
};

// `start` is a plain start, with a living hero.
absl::StatusOr<FormSurvey> SurveyForms(const World& start, const FormQuestion& question,
                                       const StepBudget& budget = {});

}  // namespace polyrules
