#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "server/api/json/names.h"
#include "server/report/describe.h"
#include "server/report/figures.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

using api::ShortName;

std::string OrNone(const std::string& text) { return text.empty() ? "none" : text; }

std::string IfSet(bool set, int number) { return set ? std::to_string(number) : ""; }

bool Has(const v1::FormAdvice& form, int feature) {
  return std::find(form.features().begin(), form.features().end(), feature) !=
         form.features().end();
}

std::string Cost(const v1::FormAdvice& form) {
  std::string energy = absl::StrCat(form.cost(), " energy");
  if (!form.has_cost_in_nutrition()) return energy + "; the hero has too little to start";
  if (form.cost_in_nutrition() == 0) return energy;
  return absl::StrCat(energy, ", of which ", form.cost_in_nutrition(),
                      " would be paid in nutrition");
}

std::string Powers(const v1::FormAdvice& form) {
  return absl::StrJoin(form.powers(), ", ", [](std::string* out, const v1::FormPower& power) {
    absl::StrAppend(out, power.name(), power.damage().empty() ? "" : " of ", power.damage());
    if (power.energy() > 0) absl::StrAppend(out, " (", power.energy(), " energy)");
  });
}

std::string Gains(const v1::Meal& meal) {
  constexpr int kMostNamed = 6;
  if (meal.gains_size() > kMostNamed) return absl::StrCat("one of ", meal.gains_size(), " powers");
  return absl::StrJoin(meal.gains(), ", ", [&](std::string* out, const v1::MealGain& gain) {
    absl::StrAppend(out, gain.name(), meal.gains_size() > 1 ? " " + Percentage(gain.chance()) : "");
  });
}

std::string Hazards(const v1::Meal& meal) {
  return absl::StrCat(meal.death() > 0 ? ", KILLS " + Percentage(meal.death()) : "",
                      meal.cannibalism() > 0 ? ", CANNIBALISM" : "");
}

bool IsInDoubt(const v1::Meal& meal) { return meal.edible() < 1 - 1e-9; }

std::string MealInWords(const v1::Meal& meal) {
  return absl::StrCat(
      "can eat it", IsInDoubt(meal) ? " with chance " + Percentage(meal.edible()) : "", ", and ",
      meal.gains().empty() ? "gains no power"
                           : absl::StrCat("keeps a power with chance ",
                                          Percentage(meal.keeps_power()), ": ", Gains(meal)),
      Hazards(meal));
}

std::string OtherEffects(const v1::FormsResponse& forms) {
  return forms.meal_has_other_effects()
             ? ". The meal also has effects of its own, good or bad, that are left out"
             : "";
}

std::string FoeInWords(const v1::Foe& foe) {
  return absl::StrFormat("%s with %d HP and AC %d",
                         foe.typical() ? "a typical foe, " + AMonster(foe.species())
                                       : "the foe, " + foe.species() + ",",
                         foe.hp(), foe.armor_class());
}

Report Description(const v1::FormAdvice& form, const v1::FormsResponse& forms) {
  const std::string title = absl::StrCat(forms.provenance().game_version(), ": ", form.name());
  if (!form.forbidden().empty()) return {absl::StrCat(title, " is forbidden: ", form.forbidden())};
  std::vector<Row> rows = {
      {"level", absl::StrCat(form.level())},
      {"speed", absl::StrFormat("%d, for %.2f moves a turn", form.speed(), form.moves())},
      {"armour class", absl::StrFormat("%d with what stays on (its own: %d; natural body: %d)",
                                       form.armor_class(), form.ac(), forms.natural_armor_class())},
      {"attacks", Attacks(form)},
      {"damage a turn", absl::StrFormat("%.1f (natural body: %.1f), against %s", form.damage(),
                                        forms.natural_damage(), FoeInWords(forms.foe()))},
      {"powers", OrNone(Powers(form))},
      {"eats", OrNone(absl::StrJoin(form.eats(), ", "))},
      {"expected hit points", absl::StrFormat("%.1f", form.hp())},
      {"expected turns", absl::StrFormat("%.1f", form.turns())},
      {"carrying capacity",
       absl::StrFormat("%d (natural body: %d), %s%s", form.capacity(), forms.natural_capacity(),
                       ShortName(form.encumbrance()),
                       form.excess_weight() > 0
                           ? absl::StrCat(" by ", form.excess_weight(), " too much")
                           : "")},
      {"features", OrNone(Names<v1::FormFeature>(form.features(), ", "))},
      {"resistances", OrNone(absl::StrJoin(form.resistances(), ", "))},
      {"can wear", OrNone(Names<v1::Slot>(form.armor_slots(), ", "))},
      {"chance of failure", Percentage(form.failure())}};
  if (form.has_cost()) rows.push_back({"cost", Cost(form)});
  for (const v1::EquipmentFate& shed : form.shed())
    rows.push_back({ShortName(shed.fate()), shed.equipment().item()});
  if (form.touch_damage() > 0) {
    rows.push_back(
        {"warning", absl::StrFormat("blasts and burns do %.1f damage, and end the form at once "
                                    "with chance %s; see risk for the chance of death",
                                    form.touch_damage(), Percentage(form.ends_at_once()))});
  }
  if (!forms.eat().empty())
    rows.push_back(
        {"eating " + forms.eat(),
         form.has_meal() ? "it " + MealInWords(form.meal()) + OtherEffects(forms) : "it can't"});
  if (form.death_in_melee() > 0)
    rows.push_back({"warning", "a round against this foe kills the hero with chance " +
                                   Percentage(form.death_in_melee())});
  if (form.unhorses()) rows.push_back({"warning", "it can't ride, so the hero gets off"});
  if (form.petrifies_hero())
    rows.push_back({"warning", "the wielded corpse turns the hero to stone"});
  return {title, {Table{{}, "ll", rows}}};
}

constexpr v1::FormFeature kUnremarkable[] = {
    v1::FORM_FEATURE_KEEPS_ARMOR,  v1::FORM_FEATURE_CARRIES_AS_MUCH, v1::FORM_FEATURE_UNENCUMBERED,
    v1::FORM_FEATURE_SEES,         v1::FORM_FEATURE_RIDES,           v1::FORM_FEATURE_NEEDS_NO_AIR,
    v1::FORM_FEATURE_NEEDS_NO_FOOD};

// The features that no column shows.
std::string Remarks(const v1::FormAdvice& form) {
  std::vector<std::string> remarks;
  if (form.petrifies_hero()) remarks.emplace_back("PETRIFIES THE HERO");
  if (form.touch_damage() > 0)
    remarks.push_back(absl::StrFormat("TAKES %.1f DAMAGE", form.touch_damage()));
  if (form.death_in_melee() > 0) remarks.emplace_back("MAY DIE STRIKING");
  if (std::ranges::count(form.shed(), v1::FATE_DESTROYED, &v1::EquipmentFate::fate) > 0)
    remarks.emplace_back("DESTROYS ARMOUR");
  if (!Has(form, v1::FORM_FEATURE_UNENCUMBERED)) remarks.push_back(ShortName(form.encumbrance()));
  if (form.unhorses()) remarks.emplace_back("unhorsed");
  if (!Has(form, v1::FORM_FEATURE_SEES)) remarks.emplace_back("blind");
  for (const int feature : form.features()) {
    if (std::ranges::count(kUnremarkable, feature) == 0)
      remarks.push_back(ShortName(static_cast<v1::FormFeature>(feature)));
  }
  if (form.resistances_size() > 0)
    remarks.push_back("resists " + absl::StrJoin(form.resistances(), "/"));
  return absl::StrJoin(remarks, ", ");
}

std::string Comparison(const v1::FormsResponse& forms) {
  if (!forms.eat().empty())
    return "The natural body " +
           (forms.has_natural_meal() ? MealInWords(forms.natural_meal()) : "can't eat it") +
           OtherEffects(forms) + ".";
  return absl::StrFormat(
      "Damage is a turn's, against %s. The natural body deals %.1f, has AC %d and carries %d.",
      FoeInWords(forms.foe()), forms.natural_damage(), forms.natural_armor_class(),
      forms.natural_capacity());
}

Report FormList(const v1::FormsResponse& forms) {
  const bool eats = !forms.eat().empty();
  Report report{absl::StrFormat("%s: %d of %d open forms%s", forms.provenance().game_version(),
                                forms.forms_size(), forms.open_forms(),
                                eats ? " can eat " + Quote(forms.eat()) : ""),
                {Sentence{Comparison(forms)}}};
  if (forms.forms().empty()) return report;
  const bool costs = std::any_of(forms.forms().begin(), forms.forms().end(),
                                 [](const v1::FormAdvice& form) { return form.has_cost(); });
  Table table{.header = {"form", eats ? "keeps" : "damage", "HP", "AC", "speed", "turns", "carries",
                         "armour", "fails"},
              .alignment = costs ? "lrrrrrrrrrl" : "lrrrrrrrrl",
              .may_be_cut = true};
  if (costs) table.header.emplace_back("cost");
  table.header.emplace_back(eats ? "gives; remarks" : "attacks; remarks");
  for (const v1::FormAdvice& form : forms.forms()) {
    Row row = {
        form.name(),
        eats ? Percentage(form.meal().keeps_power()) : absl::StrFormat("%.1f", form.damage()),
        absl::StrFormat("%.1f", form.hp()),
        absl::StrCat(form.armor_class()),
        absl::StrCat(form.speed()),
        absl::StrFormat("%.0f", form.turns()),
        absl::StrCat(form.capacity()),
        absl::StrCat(form.armor_kept(), "/", forms.armor_worn()),
        Percentage(form.failure())};
    if (costs) row.push_back(IfSet(form.has_cost(), form.cost()));
    std::string& last = row.emplace_back(eats ? OrNone(Gains(form.meal())) : Attacks(form));
    last += Hazards(form.meal());
    if (eats && IsInDoubt(form.meal()))
      absl::StrAppend(&last, ", if edible (", Percentage(form.meal().edible()), ")");
    if (const std::string remarks = Remarks(form); !remarks.empty())
      absl::StrAppend(&last, "; ", remarks);
    table.rows.push_back(row);
  }
  report.blocks.emplace_back(std::move(table));
  return report;
}

void AddFeatureNames(int first, int last, Row& header) {
  for (int feature = first; feature <= last; ++feature)
    header.push_back(
        absl::StrReplaceAll(ShortName(static_cast<v1::FormFeature>(feature)), {{" ", "_"}}));
}

void AddFeatures(int first, int last, const v1::FormAdvice& form, Row& row) {
  for (int feature = first; feature <= last; ++feature) row.push_back(Truth(Has(form, feature)));
}

}  // namespace

Report LayOut(const v1::FormsResponse& forms) {
  const bool named = !forms.has_open_forms() && forms.forms_size() == 1;
  return WithAssumptions(named ? Description(forms.forms(0), forms) : FormList(forms),
                         forms.assumptions());
}

std::vector<Row> Records(const v1::FormsResponse& forms) {
  Row header = {"name",          "forbidden",   "level",
                "speed",         "ac",          "hp",
                "turns",         "capacity",    "encumbrance",
                "armor_kept",    "armor_slots", "resistances",
                "failure",       "cost",        "cost_in_nutrition",
                "petrifies_hero"};
  // Programs may count columns, so new ones go last.
  AddFeatureNames(1, v1::FORM_FEATURE_HORN, header);
  header.insert(header.end(), {"touch_damage", "ends_at_once", "attacks", "damage", "armor_class",
                               "moves", "powers", "eats", "death_in_melee", "excess_weight",
                               "keeps_power", "meal_death", "meal_edible", "unhorses"});
  AddFeatureNames(v1::FORM_FEATURE_HORN + 1, v1::FormFeature_MAX, header);
  std::vector<Row> rows = {header};
  for (const v1::FormAdvice& form : forms.forms()) {
    Row row = {form.name(), form.forbidden()};
    if (form.forbidden().empty()) {
      row.insert(row.end(),
                 {absl::StrCat(form.level()), absl::StrCat(form.speed()), absl::StrCat(form.ac()),
                  Precise(form.hp()), Precise(form.turns()), absl::StrCat(form.capacity()),
                  ShortName(form.encumbrance()), absl::StrCat(form.armor_kept()),
                  Names<v1::Slot>(form.armor_slots(), " "), absl::StrJoin(form.resistances(), " "),
                  Precise(form.failure()), IfSet(form.has_cost(), form.cost()),
                  IfSet(form.has_cost_in_nutrition(), form.cost_in_nutrition()),
                  Truth(form.petrifies_hero())});
      AddFeatures(1, v1::FORM_FEATURE_HORN, form, row);
      const auto of_meal = [&](double chance) { return form.has_meal() ? Precise(chance) : ""; };
      row.insert(row.end(), {Precise(form.touch_damage()), Precise(form.ends_at_once()),
                             absl::StrJoin(form.attacks(), " "), Precise(form.damage()),
                             absl::StrCat(form.armor_class()), Precise(form.moves()), Powers(form),
                             absl::StrJoin(form.eats(), " "), Precise(form.death_in_melee()),
                             absl::StrCat(form.excess_weight()), of_meal(form.meal().keeps_power()),
                             of_meal(form.meal().death()), of_meal(form.meal().edible()),
                             Truth(form.unhorses())});
      AddFeatures(v1::FORM_FEATURE_HORN + 1, v1::FormFeature_MAX, form, row);
    }
    row.resize(header.size());
    rows.push_back(row);
  }
  return rows;
}

}  // namespace polyrules::report
