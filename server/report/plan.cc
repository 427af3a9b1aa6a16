#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/report/figures.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

using absl::StrCat;
using absl::StrFormat;

std::string Label(const v1::Portion& portion) {
  return portion.letter().empty() ? StrCat("#", portion.id()) : portion.letter();
}

std::string InventoryLine(const v1::Portion& portion) {
  const std::string split =
      portion.units() < portion.stack_units() ? StrCat(" (of ", portion.stack_units(), ")") : "";
  return StrCat(Label(portion), " - ", portion.description(), split);
}

void AddBlessings(const v1::PlanResponse& plan, Report& report) {
  std::map<uint32_t, std::string> dips;
  const auto add = [&](const v1::Portion& portion) {
    if (portion.holy_water() > 0)
      dips[portion.id()] = StrCat(Label(portion), portion.holy_water() > 1 ? " (twice)" : "");
  };
  for (const v1::PlannedPile& pile : plan.piles()) std::ranges::for_each(pile.portions(), add);
  std::ranges::for_each(plan.kept(), add);
  if (dips.empty()) return;
  const auto name = [](std::string* out, const auto& dip) { *out += dip.second; };
  report.blocks.emplace_back(
      Sentence{"First dip into holy water: " + absl::StrJoin(dips, ", ", name)});
}

// The hero and the piles as the game's map shows them, with each square's number underneath.
Map MapOf(const v1::PlanResponse& plan) {
  std::string line = "@";
  std::string numbers = "  ";
  for (const v1::PlannedPile& pile : plan.piles()) {
    line += pile.symbol();
    absl::StrAppend(&numbers, pile.distance());
  }
  line += "..";
  const std::string wall(line.size() + 2, '-');
  return {{wall, StrCat("|", line, "|"), wall, numbers}};
}

void AddPiles(const v1::PlanResponse& plan, Report& report) {
  if (plan.piles().empty()) {
    report.blocks.emplace_back(Sentence{plan.upper_bound_by_charges_size() == 1
                                            ? "Stop: there are no charges."
                                            : "Stop: no zap pays."});
    return;
  }
  Table table{{"square", "top first"}, "rl"};
  for (const v1::PlannedPile& pile : plan.piles()) {
    std::string square = StrCat(pile.distance());
    for (const v1::Portion& portion : pile.portions())
      table.rows.push_back({std::exchange(square, ""), InventoryLine(portion)});
  }
  report.blocks.emplace_back(Sentence{"Lay these out, zap along the line, and ask again:"});
  report.blocks.emplace_back(MapOf(plan));
  report.blocks.emplace_back(std::move(table));
}

void AddKept(const v1::PlanResponse& plan, Report& report) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const v1::Portion& portion : plan.kept()) {
    const bool is_part = portion.units() < portion.stack_units();
    const std::string label =
        StrCat(is_part ? StrCat(portion.units(), " of ") : "", Label(portion));
    std::vector<std::string>& labels = by_reason[portion.reason()];
    if (labels.empty() || labels.back() != label) labels.push_back(label);
  }
  Outline kept{"Keep out:"};
  for (const auto& [reason, labels] : by_reason)
    kept.Add(StrCat(absl::StrJoin(labels, ", "), ": ", reason));
  if (!by_reason.empty()) report.blocks.emplace_back(std::move(kept));
}

void AddWants(const v1::PlanResponse& plan, Report& report) {
  Table table{{"want", "value", "now", "at the end", "any"}, "lrrrr"};
  for (const v1::WantOutlook& want : plan.wants()) {
    table.rows.push_back({want.name(), StrFormat("%g", want.value()),
                          StrFormat("%.3g", want.units_now()),
                          StrFormat("%.2f", want.expected_units()),
                          StrFormat("%.0f%%", 100 * want.chance_of_any())});
  }
  report.blocks.emplace_back(std::move(table));
  for (const v1::WantOutlook& want : plan.wants()) {
    if (want.why_not().empty()) continue;
    report.blocks.emplace_back(
        Sentence{StrCat("Nothing here can become \"", want.name(), "\": ", want.why_not(), ".")});
  }
}

Table OutlookTable(const v1::PlanResponse& plan) {
  const std::string certainty =
      plan.exact()
          ? "exact, and the best there is"
          : StrFormat("95%% interval %.4g to %.4g", plan.interval().low(), plan.interval().high());
  std::vector<Row> rows = {{"expected value", StrFormat("%.4g", plan.expected_value()), certainty},
                           {"value now", StrFormat("%.4g", plan.value_now())},
                           {"upper bound", StrFormat("%.4g", plan.upper_bound())}};
  if (plan.piles().empty() || plan.percentiles().empty()) return {{}, "lrl", rows};
  rows.push_back(
      {"standard deviation", StrFormat("%.3g", plan.standard_deviation()),
       StrFormat("9 plays in 10 end with %.4g to %.4g", plan.percentiles().begin()->value(),
                 plan.percentiles().rbegin()->value())});
  rows.push_back({"zaps", StrFormat("%.1f", plan.expected_zaps())});
  rows.push_back({"risk of a golem", StrFormat("%.1f%%", 100 * plan.golem_chance()),
                  StrCat("over ", CountOf(plan.trials(), "play"))});
  return {{}, "lrl", rows};
}

}  // namespace

Report LayOut(const v1::PlanResponse& plan) {
  Report report{StrCat(plan.provenance().game_version(), ", ",
                       CountOf(std::max(plan.upper_bound_by_charges_size() - 1, 0), "charge"))};
  AddBlessings(plan, report);
  AddPiles(plan, report);
  AddKept(plan, report);
  AddWants(plan, report);
  report.blocks.emplace_back(OutlookTable(plan));
  return WithAssumptions(std::move(report), plan.assumptions());
}

std::vector<Row> Records(const v1::PlanResponse& plan) {
  std::vector<Row> rows = {
      {"square", "letter", "id", "units", "stack_units", "holy_water", "item", "reason"}};
  const auto add = [&](const std::string& square, const v1::Portion& portion) {
    rows.push_back({square, portion.letter(), StrCat(portion.id()), StrCat(portion.units()),
                    StrCat(portion.stack_units()), StrCat(portion.holy_water()),
                    portion.description(), portion.reason()});
  };
  for (const v1::PlannedPile& pile : plan.piles()) {
    for (const v1::Portion& portion : pile.portions()) add(StrCat(pile.distance()), portion);
  }
  for (const v1::Portion& portion : plan.kept()) add("", portion);
  return rows;
}

}  // namespace polyrules::report
