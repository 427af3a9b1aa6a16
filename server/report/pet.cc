#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/report/describe.h"
#include "server/report/figures.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

std::string Worth(double value) { return absl::StrFormat("%.4g", value); }

std::string Label(const v1::PetForm& form) {
  std::vector<std::string> notes(form.belongings().begin(), form.belongings().end());
  if (!form.true_species().empty() && form.true_species() != form.name())
    notes.push_back("really " + form.true_species());
  if (form.temporary()) notes.emplace_back("temporary");
  return notes.empty() ? form.name()
                       : absl::StrCat(form.name(), " (", absl::StrJoin(notes, ", "), ")");
}

std::string Rule(const v1::PetForm& form) {
  if (form.final()) return "can't be changed";
  if (!form.has_change_with_tries()) return "keep";
  if (form.change_with_tries() == 1) return "change";
  return absl::StrCat("change with ", form.change_with_tries(), " or more tries left");
}

std::string Uses(const v1::PetForm& form) {
  std::vector<std::string> uses;
  if (!form.moves()) uses.emplace_back("CAN'T MOVE");
  if (form.can_be_ridden()) uses.emplace_back("carries you");
  if (form.wields()) uses.emplace_back("wields");
  if (form.armor_slots_size() == v1::SLOT_SHIELD) {
    uses.emplace_back("wears all armour");
  } else if (!form.armor_slots().empty()) {
    uses.push_back("wears " + Names<v1::Slot>(form.armor_slots(), "/"));
  }
  return absl::StrJoin(uses, ", ");
}

Table PetSummary(const v1::PetResponse& pet) {
  const v1::PetForm& now = pet.forms(0);
  const v1::Figure& value = pet.expected_value();
  std::vector<Row> rows = {
      {"value now", Worth(now.value())},
      {"expected value under the rule", (value.has_interval() ? "~" : "") + Worth(value.value())},
      {"dead or wild under the rule", Percentage(pet.loss())},
      {"dead after one try", Percentage(pet.first_try_death())}};
  if (value.has_interval())
    rows[1].push_back(absl::StrCat("(", Worth(value.interval().low()), " - ",
                                   Worth(value.interval().high()), ")"));
  return {{}, "lrl", rows};
}

Table StoppingSteps(const v1::PetResponse& pet) {
  Table table{{"tries left", "change below", "keep above", "expected value"}, "rrrr"};
  for (const v1::StoppingStep& step : pet.steps()) {
    table.rows.push_back({absl::StrCat(step.tries_left()),
                          step.has_lowest_kept() ? Worth(step.lowest_kept()) : "all",
                          step.has_highest_changed() ? Worth(step.highest_changed()) : "all",
                          Worth(step.expected_value())});
  }
  return table;
}

Table PetForms(const v1::PetResponse& pet) {
  Table table{.header = {"form", "value", "one try", "in the end", "rule", "uses"},
              .alignment = "lrrrll",
              .may_be_cut = true};
  for (const v1::PetForm& form : pet.forms()) {
    table.rows.push_back({Label(form) + (table.rows.empty() ? ", as now" : ""), Worth(form.value()),
                          Percentage(form.first_try()), Percentage(form.in_the_end()), Rule(form),
                          Uses(form)});
  }
  return table;
}

}  // namespace

Report LayOut(const v1::PetResponse& pet) {
  Report report{pet.exact() ? pet.provenance().game_version() + ", exact odds"
                            : absl::StrCat(GameAndSeed(pet.provenance()),
                                           ", approximate tables; figures with ~ are sampled from ",
                                           CountOf(pet.sampled_trials(), "trial"))};
  if (pet.forms().empty()) return report;
  const v1::PetForm& now = pet.forms(0);
  report.blocks = {Sentence{absl::StrCat(pet.change() ? "Change " : "Keep ", TheMonster(now.name()),
                                         now.final() ? ": this source can't change it." : ".")},
                   PetSummary(pet)};
  if (!now.final()) report.blocks.insert(report.blocks.end(), {StoppingSteps(pet), PetForms(pet)});
  return WithAssumptions(std::move(report), pet.assumptions());
}

std::vector<Row> Records(const v1::PetResponse& pet) {
  std::vector<Row> rows = {{"name", "true_species", "level", "temporary", "belongings", "value",
                            "first_try", "in_the_end", "final", "change_with_tries", "exact",
                            "armor_slots", "wields", "can_be_ridden", "moves", "speed"}};
  for (const v1::PetForm& form : pet.forms()) {
    rows.push_back(
        {form.name(), form.true_species(), absl::StrCat(form.level()), Truth(form.temporary()),
         absl::StrJoin(form.belongings(), "; "), Precise(form.value()), Precise(form.first_try()),
         Precise(form.in_the_end()), Truth(form.final()),
         form.has_change_with_tries() ? absl::StrCat(form.change_with_tries()) : "",
         Truth(pet.exact()), Names<v1::Slot>(form.armor_slots(), " "), Truth(form.wields()),
         Truth(form.can_be_ridden()), Truth(form.moves()), absl::StrCat(form.speed())});
  }
  return rows;
}

}  // namespace polyrules::report
