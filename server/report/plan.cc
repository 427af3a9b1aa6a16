#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/report/figures.h"
#include "server/report/plan_steps.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

using absl::StrCat;
using absl::StrFormat;

void AddReview(const v1::PlanResponse& plan, Report& report) {
  if (!plan.has_regret()) return;
  const v1::LayoutReview& review = plan.review();
  const v1::Interval& interval = review.regret_interval();
  Table table{{}, "lrl"};
  table.rows = {{"regret of your layout", StrFormat("%.3g", plan.regret()),
                 review.has_regret_interval()
                     ? StrFormat("95%% interval %.3g to %.3g", interval.low(), interval.high())
                     : ""},
                {"its expected value", StrFormat("%.4g", review.expected_value()),
                 StrFormat("the plan's is %.4g", plan.expected_value())},
                {"its risk of a golem", StrFormat("%.1f%%", 100 * review.golem_chance())}};
  if (review.golem_cost() > 0)
    table.rows.push_back({"its cost of fights", StrFormat("%.3g", review.golem_cost())});
  if (review.treasure_cost() > 0)
    table.rows.push_back({"its cost in treasures", StrFormat("%.3g", review.treasure_cost())});
  report.blocks.emplace_back(std::move(table));
  Outline why{"Why:"};
  for (const v1::LayoutFault& fault : review.faults()) why.Add(fault.reason());
  if (why.entries.empty()) why.Add(plan.regret_reason());
  report.blocks.emplace_back(std::move(why));
}

std::string Chance(double chance) {
  return StrFormat("%.*f%%", chance > 0 && chance < 0.095 ? 1 : 0, 100 * chance);
}

void AddWants(const v1::PlanResponse& plan, Report& report) {
  Table table{{"want", "value", "now", "at the end", "any", "a new one"}, "lrrrrr"};
  for (const v1::WantOutlook& want : plan.wants()) {
    table.rows.push_back({want.name(), StrFormat("%g", want.value()),
                          StrFormat("%.3g", want.units_now()),
                          StrFormat("%.2f", want.expected_units()), Chance(want.chance_of_any()),
                          Chance(want.chance_of_more())});
  }
  report.blocks.emplace_back(std::move(table));
  for (const v1::WantOutlook& want : plan.wants()) {
    if (want.why_not().empty()) continue;
    report.blocks.emplace_back(
        Sentence{StrCat("Nothing here can become \"", want.name(), "\": ", want.why_not(), ".")});
  }
}

std::string Span(double low, double high) {
  return low == high ? StrFormat("%.4g", low) : StrFormat("%.4g to %.4g", low, high);
}

Table OutlookTable(const v1::PlanResponse& plan) {
  const std::string certainty =
      plan.exact()
          ? "exact, and the best there is"
          : StrFormat("95%% interval %.4g to %.4g", plan.interval().low(), plan.interval().high());
  std::vector<Row> rows = {{"expected value", StrFormat("%.4g", plan.expected_value()), certainty},
                           {"value now", StrFormat("%.4g", plan.value_now())},
                           {"upper bound", StrFormat("%.4g", plan.upper_bound())}};
  if (plan.gain_if_identified() > 0) {
    rows.push_back({"knowing everything", StrFormat("%+.3g", plan.gain_if_identified()),
                    "if all could be identified between zaps"});
  }
  if (plan.expected_zaps() + plan.expected_dips() == 0 || plan.percentiles().empty())
    return {{}, "lrl", rows};
  rows.push_back({"standard deviation", StrFormat("%.3g", plan.standard_deviation()),
                  "9 plays in 10 end with " + Span(plan.percentiles().begin()->value(),
                                                   plan.percentiles().rbegin()->value())});
  rows.push_back({"zaps", StrFormat("%.1f", plan.expected_zaps())});
  if (plan.potions() > 0) {
    rows.push_back({"dips", StrFormat("%.1f", plan.expected_dips()),
                    StrFormat("which add %.3g", plan.gain_from_potions())});
  }
  rows.push_back({"risk of a golem", StrFormat("%.1f%%", 100 * plan.golem_chance()),
                  StrCat("over ", CountOf(plan.trials(), "play"))});
  if (plan.golem_cost() > 0) {
    rows.push_back({"cost of fights", StrFormat("%.3g", plan.golem_cost()),
                    "weighed, but not taken off the value"});
  }
  return {{}, "lrl", rows};
}

void AddFights(const v1::PlanResponse& plan, Report& report) {
  constexpr int kMostShown = 3;
  Table table{{"a fight with", "kills you", "HP lost", "price"}, "lrrr"};
  for (int i = 0; i < std::min(plan.fights_size(), kMostShown); ++i) {
    const v1::GolemFight& fight = plan.fights(i);
    table.rows.push_back({fight.species(), Percentage(fight.death_chance()),
                          StrFormat("%.0f", fight.hp_lost()), StrFormat("%.3g", fight.price())});
  }
  if (!table.rows.empty()) report.blocks.emplace_back(std::move(table));
}

}  // namespace

Report LayOut(const v1::PlanResponse& plan) {
  const auto most = static_cast<uint32_t>(std::max(plan.upper_bound_by_charges_size() - 1, 0));
  Report report{StrCat(plan.provenance().game_version(), ", ",
                       ChargesPhrase(plan.max_charges() > 0 ? plan.min_charges() : most, most))};
  if (plan.potions() > 0) absl::StrAppend(&report.title, ", ", CountOf(plan.potions(), "potion"));
  report.Begin(Section::kReview);
  AddReview(plan, report);
  report.Begin(Section::kAnswer);
  AddSteps(plan, report);
  report.Begin(Section::kOutlook);
  AddWants(plan, report);
  report.blocks.emplace_back(OutlookTable(plan));
  AddFights(plan, report);
  if (plan.coarse()) {
    report.blocks.emplace_back(Sentence{
        "The plan is coarser than usual, to stay within its budget. Its figures hold for it."});
  }
  return WithAssumptions(std::move(report), plan.assumptions());
}

std::vector<Row> Records(const v1::PlanResponse& plan) {
  std::vector<Row> rows = {{"square", "letter", "id", "units", "stack_units", "holy_water", "item",
                            "reason", "name_apart", "merges", "steps"}};
  const auto steps_of = [&](const v1::Portion& portion) {
    std::vector<std::string> steps;
    const auto is_this = [&](const v1::Portion& other) { return other.id() == portion.id(); };
    if (std::ranges::any_of(plan.identify(), is_this)) steps.emplace_back("identify");
    if (plan.has_dip() && is_this(plan.dip())) steps.emplace_back("dip");
    if (portion.restore_ability()) steps.emplace_back("fix");
    return absl::StrJoin(steps, " ");
  };
  const auto add = [&](const std::string& square, const v1::Portion& portion) {
    rows.push_back({square, portion.letter(), StrCat(portion.id()), StrCat(portion.units()),
                    StrCat(portion.stack_units()), StrCat(portion.holy_water()),
                    portion.description(), portion.reason(), portion.name_apart(),
                    Truth(portion.merges()), steps_of(portion)});
  };
  for (const v1::PlannedPile& pile : plan.piles()) {
    for (const v1::Portion& portion : pile.portions()) add(StrCat(pile.distance()), portion);
  }
  for (const v1::Portion& portion : plan.kept()) add("", portion);
  for (size_t i = 0; i < rows.size() && plan.has_regret(); ++i) {
    rows[i].push_back(i == 0 ? "regret" : Precise(plan.regret()));
    rows[i].push_back(i == 0 ? "regret_reason" : plan.regret_reason());
  }
  return rows;
}

}  // namespace polyrules::report
