#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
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

std::string Worth(const v1::Figure& figure) {
  return (figure.has_interval() ? "~" : "") + Worth(figure.value());
}

std::string Label(const v1::PetForm& form, bool with_belongings) {
  constexpr int kMostListed = 2;
  std::vector<std::string> notes;
  if (with_belongings && form.belongings_size() > kMostListed) {
    notes.push_back(CountOf(form.belongings_size(), "piece") + " of gear");
  } else if (with_belongings) {
    notes.assign(form.belongings().begin(), form.belongings().end());
  }
  if (!form.true_species().empty() && form.true_species() != form.name())
    notes.push_back("really " + form.true_species());
  if (form.temporary()) notes.emplace_back("temporary");
  return notes.empty() ? form.name()
                       : absl::StrCat(form.name(), " (", absl::StrJoin(notes, ", "), ")");
}

bool IsStranded(const v1::PetForm& form, const v1::PetResponse& pet) {
  return pet.has_whistle() && !pet.whistle() && !form.moves();
}

std::string Rule(const v1::PetForm& form, const v1::PetResponse& pet) {
  if (IsStranded(form, pet)) return "can't reach the trap";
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
  std::vector<Row> rows = {{"value now", Worth(now.value())},
                           {"expected value under the rule", Worth(value)},
                           {"dead or wild under the rule", Percentage(pet.loss())},
                           {"dead after one try", Percentage(pet.first_try_death())}};
  if (value.has_interval())
    rows[1].push_back(absl::StrCat("(", Worth(value.interval().low()), " - ",
                                   Worth(value.interval().high()), ")"));
  if (!pet.gear().empty())
    rows.insert(rows.begin() + 2, {"less gear destroyed", Worth(pet.gear_cost())});
  return {{}, "lrl", rows};
}

Table GearTable(const v1::PetResponse& pet) {
  Table table{{"gear", "value", "one try destroys", "drops", "the rule destroys", "drops"},
              "lrrrrr"};
  for (const v1::PetGear& piece : pet.gear()) {
    table.rows.push_back({piece.equipment().item(), Worth(piece.value()),
                          Percentage(piece.first_try_destroyed()),
                          Percentage(piece.first_try_dropped()), Percentage(piece.destroyed()),
                          Percentage(piece.dropped())});
  }
  return table;
}

// "keep Aleax, titan and 3 more", or nothing.
std::string Exceptions(const char* verb, const google::protobuf::RepeatedField<uint32_t>& places,
                       const v1::PetResponse& pet) {
  constexpr size_t kMostNamed = 4;
  std::vector<std::string> named;
  std::set<std::string> seen;
  for (const uint32_t place : places) {
    if (place >= static_cast<uint32_t>(pet.forms_size())) continue;
    const v1::PetForm& form = pet.forms(static_cast<int>(place));
    const std::string label = Label(form, false) + (form.belongings().empty() ? "" : " in gear");
    if (seen.insert(label).second && named.size() < kMostNamed) named.push_back(label);
  }
  if (named.empty()) return "";
  const size_t more = seen.size() - named.size();
  return absl::StrCat(verb, " ", absl::StrJoin(named, ", "),
                      more > 0 ? absl::StrCat(" and ", more, " more") : "");
}

Table StoppingSteps(const v1::PetResponse& pet) {
  Table table{{"tries left", "expected value", "rule"}, "rrl"};
  for (const v1::StoppingStep& step : pet.steps()) {
    std::string rule = "keep it";
    if (!pet.has_gear_cost() && step.has_lowest_kept() && step.has_highest_changed()) {
      // A reply of an earlier version has only these bounds.
      absl::StrAppend(&rule, " if it is worth more than ", Worth(step.highest_changed()),
                      "; change it if less than ", Worth(step.lowest_kept()));
    } else if (!step.has_keep_from() && step.has_highest_changed()) {
      rule = "change it";
    } else if (step.has_highest_changed()) {
      absl::StrAppend(&rule, " if it is worth ", Worth(step.keep_from()), " or more");
    }
    const std::string kept =
        Exceptions(step.has_keep_from() ? "also keep" : "but keep", step.also_kept(), pet);
    for (const std::string& part : {kept, Exceptions("but change", step.also_changed(), pet)}) {
      if (!part.empty()) absl::StrAppend(&rule, "; ", part);
    }
    table.rows.push_back({absl::StrCat(step.tries_left()), Worth(step.expected_value()), rule});
  }
  return table;
}

// States that differ only in gear share a row, unless that decides the rule.
Table PetForms(const v1::PetResponse& pet) {
  std::map<std::string, std::set<std::string>> rules;
  for (int i = 1; i < pet.forms_size(); ++i)
    rules[Label(pet.forms(i), false)].insert(Rule(pet.forms(i), pet));
  std::vector<std::pair<std::string, v1::PetForm>> merged;
  std::map<std::pair<std::string, std::string>, size_t> places;
  for (const v1::PetForm& form : pet.forms()) {
    const std::string label = merged.empty() ? Label(form, false) + ", as now"
                                             : Label(form, rules[Label(form, false)].size() > 1);
    const auto [place, is_new] = places.try_emplace({label, Rule(form, pet)}, merged.size());
    if (is_new) {
      merged.emplace_back(label, form);
      continue;
    }
    v1::PetForm& sum = merged[place->second].second;
    sum.set_first_try(sum.first_try() + form.first_try());
    sum.set_in_the_end(sum.in_the_end() + form.in_the_end());
  }
  Table table{.header = {"form", "value", "one try", "in the end", "rule", "uses"},
              .alignment = "lrrrll",
              .may_be_cut = true};
  for (const auto& [label, form] : merged) {
    table.rows.push_back({label, Worth(form.value()), Percentage(form.first_try()),
                          Percentage(form.in_the_end()), Rule(form, pet), Uses(form)});
  }
  return table;
}

std::string Advice(const v1::PetResponse& pet) {
  const v1::PetForm& now = pet.forms(0);
  const std::string monster = TheMonster(now.name());
  if (pet.change()) return absl::StrCat("Change ", monster, ".");
  if (IsStranded(now, pet))
    return absl::StrCat("Keep ", monster, ": it can't reach the trap without a magic whistle.");
  if (now.final()) return absl::StrCat("Keep ", monster, ": this source can't change it.");
  const auto at_stake = [](const v1::PetGear& piece) {
    return piece.value() * piece.first_try_destroyed().value();
  };
  const auto dearest = std::ranges::max_element(pet.gear(), {}, at_stake);
  if (dearest == pet.gear().end() || at_stake(*dearest) == 0)
    return absl::StrCat("Keep ", monster, ".");
  return absl::StrCat("Keep ", monster, ". A try would destroy its ", dearest->equipment().item(),
                      " ", Percentage(dearest->first_try_destroyed()), " of the time.");
}

}  // namespace

Report LayOut(const v1::PetResponse& pet) {
  Report report{pet.exact() ? pet.provenance().game_version() + ", exact odds"
                            : absl::StrCat(GameAndSeed(pet.provenance()),
                                           ", approximate tables; figures with ~ are sampled from ",
                                           CountOf(pet.sampled_trials(), "trial"))};
  if (pet.forms().empty()) return report;
  const v1::PetForm& now = pet.forms(0);
  report.blocks = {Sentence{Advice(pet)}, PetSummary(pet)};
  if (!pet.gear().empty()) report.blocks.emplace_back(GearTable(pet));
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
