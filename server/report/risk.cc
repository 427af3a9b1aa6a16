#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/api/json/names.h"
#include "server/report/figures.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

struct Hazard {
  const char* field;
  const char* words;
  const v1::Figure& figure;
};

std::vector<Hazard> Hazards(const v1::RiskResponse& risk) {
  return {{"death", "death", risk.death()},
          {"stoning", "turning to stone", risk.stoning()},
          {"new_form", "a new form", risk.new_form()},
          {"level_lost", "a lower level", risk.level_lost()},
          {"no_hands", "no hands", risk.no_hands()},
          {"cannot_wield", "can't wield", risk.cannot_wield()},
          {"burdened", "burdened or worse", risk.burdened()},
          {"overloaded", "overloaded", risk.overloaded()},
          {"any_destroyed", "some equipment destroyed", risk.any_destroyed()},
          {"any_lost", "some destroyed or dropped", risk.any_lost()},
          {"worse_armored", "a worse armour class", risk.worse_armored()},
          {"blind", "blinded", risk.blind()},
          {"slowed", "slowed", risk.slowed()},
          {"unhorsed", "unhorsed", risk.unhorsed()}};
}

std::vector<Hazard> Hazards(const v1::EquipmentRisk& piece) {
  return {{"destroyed", "destroyed", piece.destroyed()},
          {"dropped", "dropped", piece.dropped()},
          {"lost", "either", piece.lost()},
          {"removed", "taken off", piece.removed()},
          {"merged", "merged", piece.merged()}};
}

// Most polymorphs have hundreds of forms that are equally likely, and those share a row.
Table LikeliestForms(const v1::RiskResponse& risk) {
  constexpr int kMostNamed = 5;
  constexpr int kExamples = 3;
  constexpr double kStandsOut = 0.02;
  const auto& forms = risk.forms();
  Table table{{"likeliest forms", "chance"}, "lr"};
  int named = 0;
  for (; named < forms.size(); ++named) {
    const v1::Figure& chance = forms[named].chance();
    if (forms.size() - named > kExamples + 1 &&
        (named == kMostNamed || chance.value() < kStandsOut))
      break;
    table.rows.push_back({forms[named].name(), Percentage(chance)});
  }
  if (named == forms.size()) return table;
  const bool are_alike = Percentage(forms[named].chance()) == Percentage(forms.rbegin()->chance());
  std::string rest;
  for (int i = named; i < named + kExamples; ++i) absl::StrAppend(&rest, forms[i].name(), ", ");
  absl::StrAppend(&rest, "and ", forms.size() - named - kExamples,
                  are_alike ? " more, each" : " more, each up to");
  table.rows.push_back({rest, Percentage(forms[named].chance())});
  return table;
}

Table EquipmentTable(const v1::RiskResponse& risk) {
  Table table{{"equipment"}, "lrrrrr"};
  for (const Hazard& hazard : Hazards(risk.equipment(0))) table.header.emplace_back(hazard.words);
  for (const v1::EquipmentRisk& piece : risk.equipment()) {
    Row& row = table.rows.emplace_back(Row{piece.equipment().item()});
    for (const Hazard& hazard : Hazards(piece)) row.push_back(Percentage(hazard.figure));
  }
  return table;
}

}  // namespace

Report LayOut(const v1::RiskResponse& risk) {
  Table table{{}, "lrl"};
  for (const Hazard& hazard : Hazards(risk)) {
    Row& row = table.rows.emplace_back(Row{hazard.words, Percentage(hazard.figure)});
    if (!hazard.figure.has_interval()) continue;
    row.push_back(absl::StrCat("(", Percentage(hazard.figure.interval().low()), " - ",
                               Percentage(hazard.figure.interval().high()), ")"));
  }
  Report report{risk.sampled_trials() == 0
                    ? risk.provenance().game_version() + ", exact odds"
                    : absl::StrCat(GameAndSeed(risk.provenance()),
                                   ", exact odds except those with ~, sampled from ",
                                   CountOf(risk.sampled_trials(), "trial")),
                {table}};
  if (!risk.forms().empty()) report.blocks.emplace_back(LikeliestForms(risk));
  if (!risk.equipment().empty()) report.blocks.emplace_back(EquipmentTable(risk));
  return WithAssumptions(std::move(report), risk.assumptions());
}

std::vector<Row> Records(const v1::RiskResponse& risk) {
  std::vector<Row> rows = {{"risk", "item", "slot", "chance", "exact", "low", "high", "form"}};
  const auto add = [&](const Hazard& hazard, const std::string& item, const std::string& slot) {
    const v1::Figure& figure = hazard.figure;
    const bool exact = !figure.has_interval();
    rows.push_back({hazard.field, item, slot, Precise(figure.value()), Truth(exact),
                    exact ? "" : Precise(figure.interval().low()),
                    exact ? "" : Precise(figure.interval().high()), ""});
  };
  for (const Hazard& hazard : Hazards(risk)) add(hazard, "", "");
  for (const v1::EquipmentRisk& piece : risk.equipment()) {
    for (const Hazard& hazard : Hazards(piece))
      add(hazard, piece.equipment().item(), api::ShortName(piece.equipment().slot()));
  }
  for (const v1::FormChance& form : risk.forms()) {
    add({"form", "", form.chance()}, "", "");
    rows.back().back() = form.name();
  }
  return rows;
}

}  // namespace polyrules::report
