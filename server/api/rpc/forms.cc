#include "core/analysis/advice/forms.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/analysis/advice/saviour.h"
#include "core/analysis/omissions.h"
#include "core/rules/hero/stats.h"
#include "server/api/read/form_filter.h"
#include "server/api/read/meal.h"
#include "server/api/read/request.h"
#include "server/api/rpc/budgets.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/schema_enums.h"
#include "server/api/write/advice.h"
#include "server/api/write/form.h"
#include "server/api/write/provenance.h"

namespace polyrules::api {
namespace {

void AddAssumptions(const World& plain, const AdviceInput& input, v1::FormsResponse& out) {
  std::vector<std::string> assumptions;
  const Unknowns& unknowns = input.scenario.unknowns;
  const auto is_felt = [&](const Notes::AboutStack& stack) {
    return stack.influences.Has(Influence::kWeight) || At(stack.place, plain).slot != Slot::kNone;
  };
  if ((!unknowns.types.empty() || !unknowns.blessings.empty()) &&
      std::ranges::any_of(input.notes.about_stacks, is_felt)) {
    assumptions.emplace_back(
        "Forms are judged for just one possibility of each thing that is unknown; risk weighs them "
        "all.");
  }
  for (const UnknownType& unknown : unknowns.types) {
    for (const UnknownType::Stack& stack : unknown.stacks) {
      if (stack.place.list != Place::List::kPack) continue;
      const Item& item = plain.hero.pack[stack.place.index];
      if (item.slot == Slot::kNone) continue;
      assumptions.push_back(absl::StrCat(Quote(WordsFor(input.OriginOf(item))), " is taken to be: ",
                                         std::string((*plain.ruleset)[item.type].name), "."));
    }
  }
  if (input.scenario.start.hero.form)
    assumptions.emplace_back("The hero first returns to the natural body.");
  if (plain.hero.Is(Nature::kLunatic) && !plain.hero.IsLycanthropic()) {
    assumptions.emplace_back(
        "The Lunatic's beast is left out, since hero.lycanthropy doesn't name it.");
  }
  if (plain.hero.Has(Power::kUnchanging) || plain.polyinit != SpeciesId::kNone) {
    out.set_unchanging(true);
    assumptions.emplace_back("The hero stops being unchanging; until then no form can be taken.");
  }
  if (!plain.hero.Is(Nature::kDoppelganger) && !HasUsableControl(plain)) {
    out.set_lacks_control(true);
    assumptions.emplace_back("The hero gains polymorph control; without it no form can be chosen.");
  }
  out.mutable_assumptions()->Add(assumptions.begin(), assumptions.end());
}

std::vector<SpeciesId> SpeciesAsked(const std::string& name, const Ruleset& ruleset,
                                    Checker& check) {
  if (!IsBlank(name)) return {check.Named(ruleset, ruleset.species_names, name, Path()("name"))};
  std::vector<SpeciesId> all;
  for (size_t i = 1; i < ruleset.species.size(); ++i) all.push_back(static_cast<SpeciesId>(i));
  return all;
}

Foe ReadFoe(const v1::FormsRequest& request, const World& start, Checker& check, v1::Foe& out) {
  const Path at;
  const Ruleset& ruleset = *start.ruleset;
  const SpeciesId named = check.NamedOr(ruleset, ruleset.species_names, request.foe(), at("foe"));
  const auto present = std::ranges::find_if(start.monsters, [](const Monster& monster) {
    return monster.IsAlive() && !monster.IsTame();
  });
  out.set_typical(named == SpeciesId::kNone && present == start.monsters.end());
  Foe foe = named != SpeciesId::kNone ? FoeOfSpecies(named, start)
            : out.typical()           ? TypicalFoe(start)
                                      : FoeInWorld(present - start.monsters.begin(), start);
  if (request.has_foe_hp())
    foe.monster.hp = foe.monster.max_hp =
        static_cast<int>(check.Within(request.foe_hp(), 1, kMostFoeHp, at("foe_hp")));
  WriteFoe(foe, ruleset, out);
  return foe;
}

void WriteForms(const FormSurvey& survey, const FormFilter& filter, bool named, AdviceInput& input,
                v1::FormsResponse& out) {
  int withheld = 0;
  for (const FormFacts& facts : survey.forms) {
    v1::FormAdvice form = WriteFormAdvice(facts, input);
    if (!named && (facts.ban != Ban::kNone || !filter.Passes(form))) continue;
    if (!named && filter.IsIllAdvised(form)) {
      ++withheld;
    } else {
      *out.add_forms() = std::move(form);
    }
  }
  std::sort(out.mutable_forms()->pointer_begin(), out.mutable_forms()->pointer_end(),
            [&](const v1::FormAdvice* one, const v1::FormAdvice* other) {
              return filter.ComesBefore(*one, *other);
            });
  if (!named) out.set_open_forms(std::ranges::count(survey.forms, Ban::kNone, &FormFacts::ban));
  if (withheld > 0) {
    input.notes.assumptions.push_back(
        absl::StrFormat("The forms that fail more often than not, or would kill the hero, are left "
                        "out: %d in all. A bound on failure, even of 100%%, shows them.",
                        withheld));
  }
}

// The limits that bear on taking a form, and then striking or eating.
void ExplainSurvey(World world, std::span<const Possibility> meal, Notes& notes,
                   v1::FormsResponse& out) {
  PolymorphSelf naming_a_form;
  naming_a_form.replies.answers.resize(1);
  std::vector<Action> actions = {naming_a_form};
  const auto meal_id = static_cast<ItemId>(Index(world.last_id) + 1);
  if (!meal.empty()) actions.emplace_back(Eat{meal_id});
  for (const Possibility& possibility : meal) {
    Item& item = world.hero.pack.emplace_back(possibility.item);
    item.id = meal_id;
    item.slot = Slot::kNone;
    // Its material was weighed, and not assumed.
    world.shuffled_materials.emplace_back(item.type, item.material);
  }
  const Situation situation{.world = world, .actions = actions, .rates_melee = meal.empty()};
  out.set_meal_has_other_effects(MealHasOtherEffects(Survey(situation)));
  Explain(situation, notes, out);
}

bool HasDeadlyUse(const FormSurvey& survey) {
  return (survey.natural_meal && survey.natural_meal->death > 0) ||
         std::ranges::any_of(survey.forms, [](const FormFacts& facts) {
           return facts.petrifies_hero || facts.melee.death > 0 ||
                  (facts.meal && facts.meal->death > 0);
         });
}

void WriteNaturalBody(const FormSurvey& survey, v1::FormsResponse& out) {
  out.set_natural_capacity(survey.natural_capacity);
  out.set_armor_worn(survey.armor_worn);
  out.set_natural_damage(survey.natural_melee.damage_per_turn());
  out.set_natural_armor_class(survey.natural_armor_class);
  if (survey.natural_meal) WriteMeal(*survey.natural_meal, *out.mutable_natural_meal());
}

}  // namespace

absl::StatusOr<v1::FormsResponse> Forms(const v1::FormsRequest& request, const Call& call) {
  Checker check = CheckRequest(request, call.limits);
  if (!check.ok()) return check.status();
  absl::StatusOr<AdviceInput> input =
      ReadAdviceInput(request.scenario(), request.inventory(), nullptr, call);
  if (!input.ok()) return input.status();
  const World start = PlainStart(input->scenario);
  const FormFilter filter(request, start, check);
  v1::FormsResponse response;
  FormQuestion question{SpeciesAsked(request.name(), *start.ruleset, check),
                        ReadFoe(request, start, check, *response.mutable_foe())};
  if (!check.ok()) return check.status();
  if (!IsBlank(request.eat())) {
    absl::StatusOr<std::vector<Possibility>> meal = ReadMeal(request.eat(), *input, call.limits);
    if (!meal.ok()) return meal.status();
    question.meal = *std::move(meal);
    response.set_eat(Tidied(request.eat()));
    input->notes.assumptions.emplace_back(
        "The meal is fresh, and the hero first takes it off and drops whatever weighs too much.");
  }

  const absl::StatusOr<FormSurvey> survey = SurveyForms(start, question, StepBudgetOf(call));
  if (!survey.ok()) return survey.status();
  WriteForms(*survey, filter, !IsBlank(request.name()), *input, response);
  WriteNaturalBody(*survey, response);
  if (WornSaviour(start) != nullptr && HasDeadlyUse(*survey))
    input->notes.assumptions.emplace_back("A death counts as one, though the amulet may undo it.");
  ExplainSurvey(start, question.meal, input->notes, response);
  AddAssumptions(start, *input, response);
  WriteProvenance(*start.ruleset, 0, v1::ENGINE_UNSPECIFIED, *response.mutable_provenance());
  return response;
}

}  // namespace polyrules::api
