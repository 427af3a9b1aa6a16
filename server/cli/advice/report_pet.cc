
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/cli/advice/figures.h"
#include "server/cli/advice/reports.h"

namespace polyrules::cli {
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

std::string Summary(const v1::PetResponse& pet) {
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
  const char* verdict = pet.change() ? "Change the " : "Keep the ";
  return absl::StrCat(verdict, now.name(),
                      now.final() ? ": this source can't change it.\n\n" : ".\n\n",
                      Columns(rows, "lrl"));
}

std::string Steps(const v1::PetResponse& pet) {
  std::vector<Row> rows = {{"tries left", "change below", "keep above", "expected value"}};
  for (const v1::StoppingStep& step : pet.steps()) {
    rows.push_back({absl::StrCat(step.tries_left()),
                    step.has_lowest_kept() ? Worth(step.lowest_kept()) : "all",
                    step.has_highest_changed() ? Worth(step.highest_changed()) : "all",
                    Worth(step.expected_value())});
  }
  return Columns(rows, "rrrr");
}

std::string Forms(const v1::PetResponse& pet, size_t most_rows) {
  std::vector<Row> rows = {{"form", "value", "one try", "in the end", "rule"}};
  for (int i = 0; i < RowsShown(pet.forms_size(), most_rows); ++i) {
    const v1::PetForm& form = pet.forms(i);
    rows.push_back({Label(form) + (i == 0 ? ", as now" : ""), Worth(form.value()),
                    Percentage(form.first_try()), Percentage(form.in_the_end()), Rule(form)});
  }
  return Columns(rows, "lrrrl") + RowsLeftOut(pet.forms_size(), most_rows);
}

}  // namespace

std::string TableReport(const v1::PetResponse& pet, size_t most_rows) {
  std::string report = pet.exact()
                           ? pet.provenance().game_version() + ", exact odds\n\n"
                           : absl::StrCat(GameAndSeed(pet.provenance()),
                                          ", approximate tables; figures with ~ are sampled from ",
                                          CountOf(pet.sampled_trials(), "trial"), "\n\n");
  if (pet.forms().empty()) return report;
  report += Summary(pet);
  if (!pet.forms(0).final())
    absl::StrAppend(&report, "\n", Steps(pet), "\n", Forms(pet, most_rows));
  return report + Assumed({pet.assumptions().begin(), pet.assumptions().end()});
}

std::string CsvReport(const v1::PetResponse& pet) {
  const auto truth = [](bool holds) { return holds ? "true" : "false"; };
  std::string csv =
      "name,true_species,level,temporary,belongings,value,first_try,in_the_end,final,change_with_"
      "tries,exact\n";
  for (const v1::PetForm& form : pet.forms()) {
    csv += CsvLine({CsvCell(form.name()), CsvCell(form.true_species()), absl::StrCat(form.level()),
                    truth(form.temporary()), CsvCell(absl::StrJoin(form.belongings(), "; ")),
                    Precise(form.value()), Precise(form.first_try()), Precise(form.in_the_end()),
                    truth(form.final()),
                    form.has_change_with_tries() ? absl::StrCat(form.change_with_tries()) : "",
                    truth(pet.exact())});
  }
  return csv;
}

}  // namespace polyrules::cli
