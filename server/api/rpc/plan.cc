#include <algorithm>

#include "absl/strings/str_format.h"
#include "server/api/read/request.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/write/layout.h"
#include "server/api/write/provenance.h"

namespace polyrules::api {
namespace {

// Why no zap can add to a want.
std::string WhyNot(const PlanProblem& problem, const plan::Inventory& inventory, size_t index) {
  const Ruleset& ruleset = *problem.scenario.start.ruleset;
  const plan::Objective& objective = problem.question.objective;
  const WantedItems& wanted = objective.wants[index].items;
  std::optional<ObjectClass> object_class = wanted.object_class;
  if (wanted.type != ObjectId::kNone) {
    const ObjectType& type = ruleset[wanted.type];
    if (type.Is(Tag::kForbidden) || type.frequency == 0) return "polymorph never makes this";
    object_class = type.object_class;
  }
  const std::string_view name = object_class ? kObjectClassNames[Index(*object_class)] : "item";
  bool has_any = false;
  bool has_fodder = false;
  for (const plan::Inventory::Entry& entry : inventory.entries()) {
    const ObjectType& type = ruleset[entry.item.type];
    if (object_class && !type.Is(*object_class)) continue;
    has_any = true;
    has_fodder |= entry.keep_reason == plan::KeepReason::kNone && !type.Is(Tag::kImmune) &&
                  !type.Is(Tag::kNeverChanges) && !wanted.Matches(ruleset, entry.item);
  }
  if (!has_any)
    return absl::StrFormat("an item keeps its class, and the inventory has no %s", name);
  if (!has_fodder)
    return absl::StrFormat("every %s is kept out, can't change, or is this already", name);
  if (objective.restore_ability == 0)
    return "a changed item reverts, and there is no restore ability to fix it";
  if (wanted.buc || wanted.least_charges || wanted.least_enchantment) {
    return absl::StrFormat(
        "no %s would come out with that blessing, enchantment or number of charges", name);
  }
  if (wanted.species != SpeciesId::kNone) return "polymorph never makes one of that species";
  return absl::StrFormat("%sit doesn't come up from this fodder at depth %d",
                         index > 0 ? "an earlier want takes every unit, or " : "",
                         problem.scenario.start.depth);
}

void WriteWants(const v1::PlanRequest& request, const PlanProblem& problem,
                const plan::Inventory& inventory, const plan::Plan& plan, v1::PlanResponse& out) {
  for (size_t i = 0; i < problem.want_names.size(); ++i) {
    const plan::Want& want = problem.question.objective.wants[i];
    v1::WantOutlook& outlook = *out.add_wants();
    outlook.set_name(problem.want_names[i]);
    outlook.set_value(want.value);
    if (want.cap != plan::kNoCap) outlook.set_cap(want.cap);
    outlook.set_units_now(plan.units_now[i]);
    outlook.set_expected_units(plan.outlook.units[i]);
    outlook.set_chance_of_any(plan.outlook.chance_of_any[i]);
    const bool is_hoped_for = static_cast<int>(i) < request.wants_size();
    if (is_hoped_for && !plan.attainable[i]) outlook.set_why_not(WhyNot(problem, inventory, i));
  }
}

void WriteOutlook(const plan::Plan& plan, v1::PlanResponse& out) {
  const plan::Outlook& outlook = plan.outlook;
  const double bound = plan.upper_bounds.back();
  out.set_expected_value(plan.expected_value());
  out.set_upper_bound(bound);
  out.set_exact(plan.exact_value.has_value());
  if (!out.exact()) {
    out.mutable_interval()->set_low(std::clamp(outlook.interval.low, 0.0, bound));
    out.mutable_interval()->set_high(std::clamp(outlook.interval.high, 0.0, bound));
  }
  out.set_value_now(plan.value_now);
  out.set_standard_deviation(outlook.standard_deviation);
  for (size_t i = 0; i < plan::kPercents.size(); ++i) {
    v1::Percentile& percentile = *out.add_percentiles();
    percentile.set_percent(plan::kPercents[i]);
    percentile.set_value(outlook.percentiles[i]);
  }
  out.set_golem_chance(outlook.golem_chance);
  out.set_expected_zaps(outlook.zaps);
  out.mutable_upper_bound_by_charges()->Assign(plan.upper_bounds.begin(), plan.upper_bounds.end());
  out.set_trials(outlook.trials);
}

void ExplainPlan(const plan::Inventory& inventory, PlanProblem& problem, v1::PlanResponse& out) {
  absl::flat_hash_set<ItemId> fodder;
  for (const plan::Inventory::Entry& entry : inventory.entries()) {
    if (entry.keep_reason == plan::KeepReason::kNone ||
        entry.keep_reason == plan::KeepReason::kAsked)
      fodder.insert(entry.item.id);
  }
  const std::vector<Action> zap = {ZapPiles()};
  Explain({.world = problem.scenario.start,
           .actions = zap,
           .unknowns = &problem.scenario.unknowns,
           .is_fodder = [&](ItemId id) { return fodder.contains(id); }},
          problem.notes, out);
}

}  // namespace

absl::StatusOr<v1::PlanResponse> Plan(const v1::PlanRequest& request, const Call& call) {
  absl::StatusOr<PlanProblem> problem = ReadPlan(request, call);
  if (!problem.ok()) return problem.status();
  plan::Planner planner(problem->scenario, problem->question);
  const absl::StatusOr<plan::Plan> plan = planner.MakePlan();
  if (!plan.ok()) return plan.status();

  v1::PlanResponse response;
  WriteLayout(*problem, planner.inventory(), *plan, response);
  WriteOutlook(*plan, response);
  WriteWants(request, *problem, planner.inventory(), *plan, response);
  ExplainPlan(planner.inventory(), *problem, response);
  if (!problem->scenario.unknowns.empty() && request.charges() > 1 && !response.piles().empty()) {
    response.add_assumptions("What the beam has hit is identified before the next zap.");
  }
  WriteProvenance(*problem->scenario.start.ruleset, request.seed(), v1::ENGINE_SCALAR,
                  *response.mutable_provenance());
  return response;
}

}  // namespace polyrules::api
