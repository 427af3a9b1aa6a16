#include "core/analysis/advice/forms.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/rules/hero/stats.h"
#include "server/api/read/form_filter.h"
#include "server/api/read/request.h"
#include "server/api/rpc/budgets.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/schema_enums.h"
#include "server/api/write/advice.h"
#include "server/api/write/provenance.h"

namespace polyrules::api {
namespace {

constexpr auto kBanPhrases = std::to_array<const char*>({
    "",
    "it is genocided",
    "it is unique",
    "it is of the hero's own race, so asking for it gives a new self",
    "it only stands in for its kind, as in corpses and statues",
    "the game lets nobody polymorph into it",
    "an Undead Slayer can't become undead",
    "asking for it gives this hero another form, or a new self",
});
static_assert(kBanPhrases.size() == Index(Ban::kDiverted) + 1);

v1::FormAdvice WriteFormAdvice(const FormFacts& facts, const AdviceInput& input) {
  const Species& species = (*input.scenario.start.ruleset)[facts.species];
  v1::FormAdvice form;
  form.set_name(species.unique_name);
  form.set_forbidden(kBanPhrases[Index(facts.ban)]);
  if (facts.ban != Ban::kNone) return form;
  form.set_level(species.level);
  form.set_speed(species.speed);
  form.set_ac(species.armor_class);
  form.set_hp(facts.hp);
  form.set_turns(facts.turns);
  form.set_capacity(facts.capacity);
  form.set_encumbrance(ToSchema(facts.encumbrance));
  for (size_t i = 0; i <= Index(Feature::kHorn); ++i) {
    const auto feature = static_cast<Feature>(i);
    if (facts.features.Has(feature))
      form.add_features(Shifted<Feature::kHorn, v1::FormFeature_MAX>(feature));
  }
  for (const std::string_view name : species.resistance_names)
    form.add_resistances(std::string(name));
  for (const Slot slot : facts.armor_slots) form.add_armor_slots(ToSchema(slot));
  form.set_armor_kept(facts.armor_kept);
  for (const ShedItem& item : facts.shed) {
    v1::EquipmentFate& shed = *form.add_shed();
    WriteEquipment(input, item.index, *shed.mutable_equipment());
    shed.set_fate(ToSchema(item.fate));
  }
  form.set_failure(facts.failure);
  if (facts.cost) form.set_cost(*facts.cost);
  if (facts.cost_in_nutrition) form.set_cost_in_nutrition(*facts.cost_in_nutrition);
  form.set_petrifies_hero(facts.petrifies_hero);
  form.set_touch_damage(facts.touch_damage);
  form.set_ends_at_once(facts.ends_at_once);
  return form;
}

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
    assumptions.emplace_back("The hero stops being unchanging; until then no form can be taken.");
  }
  if (!plain.hero.Is(Nature::kDoppelganger) && !HasUsableControl(plain)) {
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

}  // namespace

absl::StatusOr<v1::FormsResponse> Forms(const v1::FormsRequest& request, const Call& call) {
  Checker check = CheckRequest(request, call.limits);
  if (!check.ok()) return check.status();
  absl::StatusOr<AdviceInput> input =
      ReadAdviceInput(request.scenario(), request.inventory(), nullptr, call);
  if (!input.ok()) return input.status();
  const World start = PlainStart(input->scenario);
  const FormFilter filter(request, start, check);
  const std::vector<SpeciesId> species = SpeciesAsked(request.name(), *start.ruleset, check);
  if (!check.ok()) return check.status();
  const absl::StatusOr<FormSurvey> survey = SurveyForms(start, species, StepBudgetOf(call));
  if (!survey.ok()) return survey.status();

  v1::FormsResponse response;
  const bool named = !IsBlank(request.name());
  for (const FormFacts& facts : survey->forms) {
    v1::FormAdvice form = WriteFormAdvice(facts, *input);
    if (named || (facts.ban == Ban::kNone && filter.Passes(form)))
      *response.add_forms() = std::move(form);
  }
  std::sort(response.mutable_forms()->pointer_begin(), response.mutable_forms()->pointer_end(),
            [&](const v1::FormAdvice* one, const v1::FormAdvice* other) {
              return filter.ComesBefore(*one, *other);
            });
  if (!named)
    response.set_open_forms(std::ranges::count(survey->forms, Ban::kNone, &FormFacts::ban));
  response.set_natural_capacity(survey->natural_capacity);
  response.set_armor_worn(survey->armor_worn);
  Explain({start, {{PolymorphSelf()}}}, input->notes, response);
  AddAssumptions(start, *input, response);
  WriteProvenance(*start.ruleset, 0, v1::ENGINE_UNSPECIFIED, *response.mutable_provenance());
  return response;
}

}  // namespace polyrules::api
