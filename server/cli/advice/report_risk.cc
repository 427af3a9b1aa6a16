
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/json_names.h"
#include "server/cli/advice/figures.h"
#include "server/cli/advice/reports.h"

namespace polyrules::cli {
namespace {

struct Line {
  const char* field;
  const char* words;
  const v1::Figure& figure;
};

std::vector<Line> Lines(const v1::RiskResponse& risk) {
  return {{"death", "death", risk.death()},
          {"stoning", "turning to stone", risk.stoning()},
          {"new_form", "a new form", risk.new_form()},
          {"level_lost", "a lower level", risk.level_lost()},
          {"no_hands", "no hands", risk.no_hands()},
          {"cannot_wield", "can't wield", risk.cannot_wield()},
          {"burdened", "burdened or worse", risk.burdened()},
          {"overloaded", "overloaded", risk.overloaded()},
          {"any_destroyed", "some equipment destroyed", risk.any_destroyed()},
          {"any_lost", "some destroyed or dropped", risk.any_lost()}};
}

std::vector<Line> Lines(const v1::EquipmentRisk& piece) {
  return {{"destroyed", "destroyed", piece.destroyed()},
          {"dropped", "dropped", piece.dropped()},
          {"lost", "either", piece.lost()},
          {"removed", "taken off", piece.removed()},
          {"merged", "merged", piece.merged()}};
}

std::string EquipmentTable(const v1::RiskResponse& risk) {
  if (risk.equipment().empty()) return "";
  std::vector<Row> rows = {{"equipment"}};
  for (const Line& line : Lines(risk.equipment(0))) rows[0].emplace_back(line.words);
  for (const v1::EquipmentRisk& piece : risk.equipment()) {
    Row& row = rows.emplace_back(Row{piece.equipment().item()});
    for (const Line& line : Lines(piece)) row.push_back(Percentage(line.figure));
  }
  return "\n" + Columns(rows, "lrrrrr");
}

}  // namespace

std::string TableReport(const v1::RiskResponse& risk, size_t /*most_rows*/) {
  const std::string title = risk.sampled_trials() == 0
                                ? risk.provenance().game_version() + ", exact odds\n\n"
                                : absl::StrCat(GameAndSeed(risk.provenance()),
                                               ", exact odds except those with ~, sampled from ",
                                               CountOf(risk.sampled_trials(), "trial"), "\n\n");
  std::vector<Row> rows;
  for (const Line& line : Lines(risk)) {
    Row& row = rows.emplace_back(Row{line.words, Percentage(line.figure)});
    if (!line.figure.has_interval()) continue;
    row.push_back(absl::StrCat("(", Percentage(line.figure.interval().low()), " - ",
                               Percentage(line.figure.interval().high()), ")"));
  }
  return title + Columns(rows, "lrl") + EquipmentTable(risk) +
         Assumed({risk.assumptions().begin(), risk.assumptions().end()});
}

std::string CsvReport(const v1::RiskResponse& risk) {
  std::string csv = "risk,item,slot,chance,exact,low,high\n";
  for (const Line& line : Lines(risk))
    absl::StrAppend(&csv, line.field, ",,,", CsvLine(FigureCells(line.figure)));
  for (const v1::EquipmentRisk& piece : risk.equipment()) {
    for (const Line& line : Lines(piece)) {
      absl::StrAppend(&csv, line.field, ",", CsvCell(piece.equipment().item()), ",",
                      api::ShortName(piece.equipment().slot()), ",",
                      CsvLine(FigureCells(line.figure)));
    }
  }
  return csv;
}

}  // namespace polyrules::cli
