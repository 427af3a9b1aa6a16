#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "server/api/json/names.h"
#include "server/report/figures.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

using api::ShortName;

template <typename Enum>
std::string Names(const google::protobuf::RepeatedField<int>& values, const char* separator) {
  return absl::StrJoin(values, separator, [](std::string* out, int value) {
    *out += ShortName(static_cast<Enum>(value));
  });
}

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

Report Description(const v1::FormAdvice& form, const v1::FormsResponse& forms) {
  const std::string title = absl::StrCat(forms.provenance().game_version(), ": ", form.name());
  if (!form.forbidden().empty()) return {absl::StrCat(title, " is forbidden: ", form.forbidden())};
  std::vector<Row> rows = {
      {"level", absl::StrCat(form.level())},
      {"speed", absl::StrCat(form.speed())},
      {"armour class", absl::StrCat(form.ac())},
      {"expected hit points", absl::StrFormat("%.1f", form.hp())},
      {"expected turns", absl::StrFormat("%.1f", form.turns())},
      {"carrying capacity",
       absl::StrFormat("%d (natural body: %d), %s", form.capacity(), forms.natural_capacity(),
                       ShortName(form.encumbrance()))},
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
  if (form.petrifies_hero())
    rows.push_back({"warning", "the wielded corpse turns the hero to stone"});
  return {title, {Table{{}, "ll", rows}}};
}

// The features that no column shows.
std::string Remarks(const v1::FormAdvice& form) {
  std::vector<std::string> remarks;
  if (form.petrifies_hero()) remarks.emplace_back("PETRIFIES THE HERO");
  if (form.touch_damage() > 0)
    remarks.push_back(absl::StrFormat("TAKES %.1f DAMAGE", form.touch_damage()));
  if (!Has(form, v1::FORM_FEATURE_UNENCUMBERED)) remarks.push_back(ShortName(form.encumbrance()));
  for (const int feature : form.features()) {
    if (feature == v1::FORM_FEATURE_KEEPS_ARMOR || feature == v1::FORM_FEATURE_CARRIES_AS_MUCH ||
        feature == v1::FORM_FEATURE_UNENCUMBERED)
      continue;
    remarks.push_back(ShortName(static_cast<v1::FormFeature>(feature)));
  }
  if (form.resistances_size() > 0)
    remarks.push_back("resists " + absl::StrJoin(form.resistances(), "/"));
  return absl::StrJoin(remarks, ", ");
}

Report FormList(const v1::FormsResponse& forms) {
  const std::string title = absl::StrFormat(
      "%s: %d of %d open forms. The natural body can carry %d.", forms.provenance().game_version(),
      forms.forms_size(), forms.open_forms(), forms.natural_capacity());
  if (forms.forms().empty()) return {title};
  const bool costs = std::any_of(forms.forms().begin(), forms.forms().end(),
                                 [](const v1::FormAdvice& form) { return form.has_cost(); });
  Table table{.header = {"form", "HP", "turns", "speed", "AC", "carries", "armour", "fails"},
              .alignment = costs ? "lrrrrrrrrl" : "lrrrrrrrl",
              .may_be_cut = true};
  if (costs) table.header.emplace_back("cost");
  for (const v1::FormAdvice& form : forms.forms()) {
    Row row = {form.name(),
               absl::StrFormat("%.1f", form.hp()),
               absl::StrFormat("%.1f", form.turns()),
               absl::StrCat(form.speed()),
               absl::StrCat(form.ac()),
               absl::StrCat(form.capacity()),
               absl::StrCat(form.armor_kept(), "/", forms.armor_worn()),
               Percentage(form.failure())};
    if (costs) row.push_back(IfSet(form.has_cost(), form.cost()));
    row.push_back(Remarks(form));
    table.rows.push_back(row);
  }
  return {title, {table}};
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
  for (int feature = 1; feature <= v1::FormFeature_MAX; ++feature) {
    header.push_back(
        absl::StrReplaceAll(ShortName(static_cast<v1::FormFeature>(feature)), {{" ", "_"}}));
  }
  header.insert(header.end(), {"touch_damage", "ends_at_once"});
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
      for (int feature = 1; feature <= v1::FormFeature_MAX; ++feature)
        row.push_back(Truth(Has(form, feature)));
      row.insert(row.end(), {Precise(form.touch_damage()), Precise(form.ends_at_once())});
    }
    row.resize(header.size());
    rows.push_back(row);
  }
  return rows;
}

}  // namespace polyrules::report
