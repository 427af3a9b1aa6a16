
#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/api/json.h"
#include "server/cli/report.h"
#include "server/cli/text.h"

namespace polyrules::cli {
namespace {

using absl::StrAppend;
using absl::StrCat;
using absl::StrFormat;

std::string Label(const v1::Portion& portion) {
  return portion.letter().empty() ? StrCat("#", portion.id()) : portion.letter();
}

std::string Line(const v1::Portion& portion) {
  const std::string split =
      portion.units() < portion.stack_units() ? StrCat(" (of ", portion.stack_units(), ")") : "";
  return StrCat(Label(portion), " - ", portion.description(), split);
}

std::string Blessings(const v1::PlanResponse& plan) {
  std::map<uint32_t, std::string> dips;
  const auto add = [&](const v1::Portion& portion) {
    if (portion.holy_water() > 0)
      dips[portion.id()] = StrCat(Label(portion), portion.holy_water() > 1 ? " (twice)" : "");
  };
  for (const v1::PlannedPile& pile : plan.piles()) std::ranges::for_each(pile.portions(), add);
  std::ranges::for_each(plan.kept(), add);
  if (dips.empty()) return "";
  const auto name = [](std::string* out, const auto& dip) { *out += dip.second; };
  return StrCat("\nFirst dip into holy water: ", absl::StrJoin(dips, ", ", name), "\n");
}

// The hero and the piles as the game's map shows them, with each square's number underneath.
std::string Map(const v1::PlanResponse& plan) {
  std::string line = "@";
  std::string numbers = " ";
  for (const v1::PlannedPile& pile : plan.piles()) {
    line += pile.symbol();
    StrAppend(&numbers, pile.distance());
  }
  line += "..";
  const std::string wall(line.size() + 2, '-');
  return StrCat("    ", wall, "\n    |", line, "|\n    ", wall, "\n     ", numbers, "\n");
}

std::string Piles(const v1::PlanResponse& plan) {
  if (plan.piles().empty()) {
    return plan.upper_bound_by_charges_size() == 1 ? "\nStop: there are no charges.\n"
                                                   : "\nStop: no zap pays.\n";
  }
  std::vector<Row> rows = {{"square", "top first"}};
  for (const v1::PlannedPile& pile : plan.piles()) {
    std::string square = StrCat(pile.distance());
    for (const v1::Portion& portion : pile.portions())
      rows.push_back({std::exchange(square, ""), Line(portion)});
  }
  return StrCat("\nLay these out, zap along the line, and ask again:\n\n", Map(plan), "\n",
                Columns(rows, "rl"));
}

std::string Kept(const v1::PlanResponse& plan) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const v1::Portion& portion : plan.kept()) {
    const bool is_part = portion.units() < portion.stack_units();
    const std::string label =
        StrCat(is_part ? StrCat(portion.units(), " of ") : "", Label(portion));
    std::vector<std::string>& labels = by_reason[portion.reason()];
    if (labels.empty() || labels.back() != label) labels.push_back(label);
  }
  std::string text = by_reason.empty() ? "" : "\nKeep out:\n";
  for (const auto& [reason, labels] : by_reason)
    StrAppend(&text, "  ", absl::StrJoin(labels, ", "), ": ", reason, "\n");
  return text;
}

std::string Wants(const v1::PlanResponse& plan) {
  std::vector<Row> rows = {{"want", "value", "now", "at the end", "any"}};
  std::string hopeless;
  for (const v1::WantOutlook& want : plan.wants()) {
    rows.push_back({want.name(), StrFormat("%g", want.value()), StrFormat("%.3g", want.units_now()),
                    StrFormat("%.2f", want.expected_units()),
                    StrFormat("%.0f%%", 100 * want.chance_of_any())});
    if (!want.why_not().empty())
      StrAppend(&hopeless, "\nNothing here can become \"", want.name(), "\": ", want.why_not(),
                ".\n");
  }
  return StrCat("\n", Columns(rows, "lrrrr"), hopeless);
}

std::string Outlook(const v1::PlanResponse& plan) {
  const std::string certainty =
      plan.exact()
          ? "exact, and the best there is"
          : StrFormat("95%% interval %.4g to %.4g", plan.interval().low(), plan.interval().high());
  std::vector<Row> rows = {{"expected value", StrFormat("%.4g", plan.expected_value()), certainty},
                           {"value now", StrFormat("%.4g", plan.value_now()), ""},
                           {"upper bound", StrFormat("%.4g", plan.upper_bound()), ""}};
  if (plan.piles().empty()) return "\n" + Columns(rows, "lrl");
  rows.push_back(
      {"standard deviation", StrFormat("%.3g", plan.standard_deviation()),
       StrFormat("9 plays in 10 end with %.4g to %.4g", plan.percentiles().begin()->value(),
                 plan.percentiles().rbegin()->value())});
  rows.push_back({"zaps", StrFormat("%.1f", plan.expected_zaps()), ""});
  rows.push_back({"risk of a golem", StrFormat("%.1f%%", 100 * plan.golem_chance()),
                  StrCat("over ", CountOf(plan.trials(), "play"))});
  return "\n" + Columns(rows, "lrl");
}

}  // namespace

std::string TableReport(const v1::PlanResponse& plan, size_t /*most_rows*/) {
  return StrCat(plan.provenance().game_version(), ", ",
                CountOf(plan.upper_bound_by_charges_size() - 1, "charge"), "\n", Blessings(plan),
                Piles(plan), Kept(plan), Wants(plan), Outlook(plan),
                Assumed({plan.assumptions().begin(), plan.assumptions().end()}));
}

std::string JsonReport(const v1::PlanResponse& plan) {
  return api::WriteJson(plan, api::Zeros::kShownInReplies);
}

std::string CsvReport(const v1::PlanResponse& plan) {
  std::string csv = "square,letter,id,units,stack_units,holy_water,item,reason\n";
  const auto add = [&](const std::string& square, const v1::Portion& portion) {
    StrAppend(&csv, square, ",", CsvCell(portion.letter()), ",", portion.id(), ",", portion.units(),
              ",", portion.stack_units(), ",", portion.holy_water(), ",",
              CsvCell(portion.description()), ",", CsvCell(portion.reason()), "\n");
  };
  for (const v1::PlannedPile& pile : plan.piles()) {
    for (const v1::Portion& portion : pile.portions()) add(StrCat(pile.distance()), portion);
  }
  for (const v1::Portion& portion : plan.kept()) add("", portion);
  return csv;
}

}  // namespace polyrules::cli
