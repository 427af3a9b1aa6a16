#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/api/json/names.h"
#include "server/report/figures.h"
#include "server/report/phrases.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

struct Hazard {
  const char* field;
  const char* words;
  const v1::Figure& figure;
  bool is_rare = false;  // So a table leaves it out if it can't happen.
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
          {"unhorsed", "unhorsed", risk.unhorsed()},
          {"weak", "weak from hunger, or worse", risk.weak(), true},
          {"fainting", "fainting from hunger", risk.fainting(), true},
          {"starved", "starved", risk.starved(), true}};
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

// " (25.0%)", or nothing for what is certain.
std::string UnlessCertain(const v1::Figure& chance) {
  const std::string shown = Percentage(chance);
  return shown == "100%" ? "" : absl::StrCat(" (", shown, ")");
}

// "20 energy", or "20 to 95 energy (45.5 on average)".
std::string Amount(const v1::Cost& cost, const char* noun) {
  if (cost.least() == cost.most()) return absl::StrCat(cost.most(), " ", noun);
  return absl::StrFormat("%d to %d %s (%s%.1f on average)", cost.least(), cost.most(), noun,
                         cost.expected().has_interval() ? "~" : "", cost.expected().value());
}

// What a player must know before reading any figure.
std::vector<Block> Warnings(const v1::RiskResponse& risk) {
  std::vector<Block> blocks;
  const auto say = [&](const auto&... parts) {
    blocks.emplace_back(Sentence{absl::StrCat(parts...)});
  };
  for (const v1::RefusalChance& refusal : risk.refusals()) {
    // Only #youpoly has a cost in energy.
    const bool lacks_ability = refusal.reason() == v1::REASON_NO_EFFECT && risk.has_energy();
    say("REFUSED", UnlessCertain(refusal.chance()), ": ",
        lacks_ability ? "this hero can't polymorph at will" : Phrase(refusal.reason()), ".");
  }
  if (risk.choice_of_form().value() > 0 && !risk.form_is_named()) {
    say("YOU CAN CHOOSE THE FORM", UnlessCertain(risk.choice_of_form()),
        ". These figures leave it to chance; give an answer to name one.");
  } else if (risk.choice_of_form().value() == 0 && risk.form_is_named() && blocks.empty()) {
    say("The hero isn't asked for a form, so the answer has no effect.");
  }
  if (risk.energy().most() > 0) {
    say("It costs ", Amount(risk.energy(), "energy"),
        risk.nutrition().most() > 0 ? " and " + Amount(risk.nutrition(), "nutrition") : "", ".");
  }
  for (const v1::EquipmentRisk& piece : risk.equipment()) {
    for (const v1::EquipmentChange& change : piece.changes()) {
      say("Comes back as ", change.name(), UnlessCertain(change.chance()), ": ",
          piece.equipment().item());
    }
  }
  return blocks;
}

// The same in every record.
Row CommandCells(const v1::RiskResponse& risk) {
  Row cells = {Truth(risk.form_is_named())};
  for (const v1::Cost* const cost : {&risk.energy(), &risk.nutrition()}) {
    const Row figures = {Precise(cost->expected().value()), absl::StrCat(cost->least()),
                         absl::StrCat(cost->most())};
    for (const std::string& figure : figures) cells.push_back(risk.has_energy() ? figure : "");
  }
  return cells;
}

}  // namespace

Report LayOut(const v1::RiskResponse& risk) {
  Table table{{}, "lrl"};
  for (const Hazard& hazard : Hazards(risk)) {
    if (hazard.is_rare && hazard.figure.value() == 0) continue;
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
                Warnings(risk)};
  for (const v1::ForbiddenAnswer& answer : risk.forbidden_answers()) {
    report.blocks.emplace_back(Sentence{
        absl::StrCat("YOU CAN'T BECOME \"", answer.name(), "\": ", answer.forbidden(), ".")});
  }
  report.blocks.emplace_back(std::move(table));
  if (!risk.forms().empty()) report.blocks.emplace_back(LikeliestForms(risk));
  if (!risk.equipment().empty()) report.blocks.emplace_back(EquipmentTable(risk));
  return WithAssumptions(std::move(report), risk.assumptions());
}

std::vector<Row> Records(const v1::RiskResponse& risk) {
  std::vector<Row> rows = {{"risk", "item", "slot", "chance", "exact", "low", "high", "form",
                            "reason", "becomes", "form_is_named", "energy", "least_energy",
                            "most_energy", "nutrition", "least_nutrition", "most_nutrition"}};
  struct About {
    std::string item;
    std::string slot;
    std::string form;
    std::string reason;
    std::string becomes;
  };
  const Row command = CommandCells(risk);
  const auto add = [&](const char* field, const v1::Figure& figure, const About& about) {
    const bool exact = !figure.has_interval();
    rows.push_back({field, about.item, about.slot, Precise(figure.value()), Truth(exact),
                    exact ? "" : Precise(figure.interval().low()),
                    exact ? "" : Precise(figure.interval().high()), about.form, about.reason,
                    about.becomes});
    rows.back().insert(rows.back().end(), command.begin(), command.end());
  };
  for (const Hazard& hazard : Hazards(risk)) add(hazard.field, hazard.figure, {});
  add("refused", risk.refused(), {});
  add("choice_of_form", risk.choice_of_form(), {});
  for (const v1::RefusalChance& refusal : risk.refusals())
    add("refusal", refusal.chance(), {.reason = api::ShortName(refusal.reason())});
  for (const v1::EquipmentRisk& piece : risk.equipment()) {
    About about{piece.equipment().item(), api::ShortName(piece.equipment().slot())};
    for (const Hazard& hazard : Hazards(piece)) add(hazard.field, hazard.figure, about);
    for (const v1::EquipmentChange& change : piece.changes()) {
      about.becomes = change.name();
      add("change", change.chance(), about);
    }
  }
  for (const v1::FormChance& form : risk.forms()) add("form", form.chance(), {.form = form.name()});
  return rows;
}

}  // namespace polyrules::report
