#include <algorithm>

#include "absl/strings/str_format.h"
#include "server/api/read/request.h"
#include "server/api/rpc/rpcs.h"
#include "server/api/write/layout.h"
#include "server/api/write/provenance.h"
#include "server/api/write/review.h"
#include "server/api/write/state.h"
#include "server/api/write/why_not.h"

namespace polyrules::api {
namespace {

// Why no zap can add to a want.
std::string WhyNot(const PlanProblem& problem, const plan::Inventory& inventory, size_t index) {
  const Ruleset& ruleset = *problem.scenario.start.ruleset;
  const plan::Objective& objective = problem.question.objective;
  const WantedItems& wanted = objective.wants[index].items;
  if (std::string never = WhyNeverMade(wanted, ruleset); !never.empty()) return never;
  const std::optional<ObjectClass> object_class = ClassOf(wanted, ruleset);
  const std::string_view name = object_class ? kObjectClassNames[Index(*object_class)] : "item";
  bool has_any = false;
  bool has_fodder = false;
  bool has_charges = false;
  for (const plan::Entry& entry : inventory) {
    const ObjectType& type = ruleset[entry.item.type];
    if (object_class && !type.Is(*object_class)) continue;
    has_any = true;
    const bool is_fodder = entry.IsFodder() && !type.Is(Tag::kImmune) &&
                           !type.Is(Tag::kNeverChanges) && !wanted.Matches(ruleset, entry.item);
    has_fodder |= is_fodder;
    has_charges |= is_fodder && entry.item.charges > 0;
  }
  if (!has_any) {
    return absl::StrFormat("an item keeps its class, and the inventory has no %s%s", name,
                           problem.scenario.start.contents.empty() ? "" : " outside containers");
  }
  if (!has_fodder)
    return absl::StrFormat("every %s is kept out, can't change, or is this already", name);
  if (objective.restore_ability == 0)
    return "a changed item reverts, and there is no restore ability to fix it";
  if (object_class == ObjectClass::kWand && !has_charges)
    return "a wand keeps its charges, and these have none";
  return (index > 0 ? "an earlier want takes every unit, or " : "") +
         WhyNotFromFodder(wanted, problem.scenario.start);
}

void WriteWants(const v1::PlanRequest& request, const PlanProblem& problem, const plan::Plan& plan,
                v1::PlanResponse& out) {
  for (size_t i = 0; i < problem.want_names.size(); ++i) {
    const plan::Want& want = problem.question.objective.wants[i];
    v1::WantOutlook& outlook = *out.add_wants();
    outlook.set_name(problem.want_names[i]);
    outlook.set_value(want.value);
    if (want.cap != plan::kNoCap) outlook.set_cap(want.cap);
    outlook.set_units_now(plan.units_now[i]);
    outlook.set_expected_units(plan.outlook.units[i]);
    outlook.set_chance_of_any(plan.outlook.chance_of_any[i]);
    outlook.set_chance_of_more(plan.outlook.chance_of_more[i]);
    const bool is_hoped_for = static_cast<int>(i) < request.wants_size();
    if (is_hoped_for && !plan.attainable[i])
      outlook.set_why_not(WhyNot(problem, plan.inventory, i));
  }
}

void WriteOutlook(const plan::Plan& plan, v1::PlanResponse& out) {
  const plan::Outlook& outlook = plan.outlook;
  const double bound = plan.upper_bound;
  out.set_expected_value(plan.expected_value());
  out.set_upper_bound(bound);
  out.set_exact(plan.exact.has_value());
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
  out.set_golem_cost(plan.golem_cost());
  out.set_expected_zaps(outlook.zaps);
  out.set_expected_dips(outlook.dips);
  out.set_gain_if_identified(plan.gain_if_identified);
  out.set_gain_from_potions(plan.gain_from_potions);
  out.mutable_upper_bound_by_charges()->Assign(plan.upper_bounds.begin(), plan.upper_bounds.end());
  out.set_trials(outlook.trials);
  out.set_coarse(plan.is_coarse);
}

void WriteSupplies(const PlanProblem& problem, v1::PlanResponse& out) {
  const plan::Question& question = problem.question;
  if (std::ranges::any_of(problem.supplies.wands, &PackSupplies::Wand::MayExplode))
    out.set_explosion_chance(1.0 /
                             problem.scenario.start.ruleset->items.cursed_wand_explodes_one_in);
  out.set_min_charges(question.charges.least());
  out.set_max_charges(question.charges.most());
  out.set_potions(question.potions);
  if (question.identifications != plan::kAllIdentified)
    out.set_identifications(question.identifications);
}

void WriteFights(const PlanProblem& problem, const plan::Plan& plan, v1::PlanResponse& out) {
  Materials seeds;
  for (size_t i = 0; i < plan.inventory.size(); ++i) {
    if (plan.promising[i]) seeds.Add(plan.inventory[i].item.material);
  }
  for (const plan::GolemFight& fight : problem.fights) {
    if (!fight.seeds.HasAny(seeds) || problem.question.charges.most() == 0) continue;
    v1::GolemFight& written = *out.add_fights();
    written.set_species(NameOf(*problem.scenario.start.ruleset, fight.species));
    written.set_death_chance(fight.rating.death);
    written.set_hp_lost(fight.rating.hp_lost);
    written.set_price(fight.price);
  }
}

std::string WhyStop(const v1::PlanRequest& request, const PlanProblem& problem) {
  const plan::Question& question = problem.question;
  if (question.charges.most() > 0) return "no zap pays";
  if (std::ranges::any_of(problem.supplies.wands, &PackSupplies::Wand::is_too_risky)) {
    return absl::StrFormat(
        "the cursed wand could explode and %s you; to zap it all the same, give the charges",
        problem.scenario.start.ruleset->items.explodes_as_if_broken ? "polymorph" : "kill");
  }
  if (question.potions > 0) return "there are no charges, and no dip pays";
  if (problem.supplies.wands.size() < FindSupplies(problem).wands.size())
    return "there are no charges, except in what you said to keep";
  return GivesCharges(request) || !problem.supplies.wands.empty()
             ? "there are no charges"
             : "the pack shows no wand or potion of polymorph; if you can zap, give the charges";
}

void ExplainSight(const v1::PlanRequest& request, const PlanProblem& problem,
                  const plan::Plan& plan, std::vector<std::string>& assumptions) {
  const int identifications = problem.question.identifications;
  if (problem.question.charges.most() + problem.question.potions < 2 &&
      plan.gain_if_identified == 0)
    return;
  if (identifications == plan::kAllIdentified) {
    assumptions.emplace_back("What the beam has hit is identified before the next zap.");
  } else if (plan.hides_wants || plan.gain_if_identified > 0) {
    assumptions.emplace_back(
        "A new item shows only its look, unless the paste names its type or has it among the "
        "discoveries. At the end it counts for what it really is.");
    if (!IsBlank(request.identify())) return;
    assumptions.push_back(absl::StrFormat(
        "%s. To change that, set identify%s.",
        identifications == 0
            ? absl::StrFormat("%s, so nothing is identified",
                              FindSupplies(problem).identify_scrolls.empty()
                                  ? "The pack shows no scroll of identify"
                                  : "The scrolls of identify are spent as fodder")
            : absl::StrFormat("The scrolls of identify are good for %d looks", identifications),
        problem.supplies.has_identify_book ? ", as you should if you can cast the spell" : ""));
  }
}

void ExplainPlan(const v1::PlanRequest& request, const plan::Plan& plan, PlanProblem& problem,
                 v1::PlanResponse& out) {
  const World& world = problem.scenario.start;
  const Ruleset& ruleset = *world.ruleset;
  std::vector<std::string>& assumptions = problem.notes.assumptions;
  const auto is_in_the_way = [](const Monster& monster) {
    return monster.IsAlive() && !monster.ridden;
  };
  if (std::ranges::any_of(world.monsters, is_in_the_way))
    assumptions.emplace_back("Monsters are dealt with first, and the line is clear.");
  if (out.stop_reason().empty()) {
    ExplainSight(request, problem, plan, assumptions);
    if (!out.fights().empty() && !request.has_golem_price()) {
      assumptions.push_back(absl::StrFormat(
          "A golem is fought to the end in melee, at level %d with %d hit points, AC %d and %s.",
          world.hero.level, world.hero.body().hp, problem.armor_class,
          world.hero.Worn(Slot::kWeapon) != nullptr ? "the wielded weapon"
                                                    : "no weapon, as none is shown"));
    } else if (out.golem_chance() > 0 && !request.has_golem_price()) {
      assumptions.emplace_back(
          "Nothing shows the hero's strength, so a fight with a golem has no price. Paste the "
          "status line and the whole pack.");
    }
    if (ruleset.items.changes_are_temporary)
      assumptions.emplace_back("Only an item that is called hazy is taken to be so.");
  }

  absl::flat_hash_set<ItemId> fodder;
  bool lays_books = false;
  for (size_t i = 0; i < plan.inventory.size(); ++i) {
    const plan::Entry& entry = plan.inventory[i];
    if (!entry.IsFodder()) continue;
    for (const plan::Entry::Part& part : entry.parts) fodder.insert(part.id);
    lays_books |= plan.promising[i] && ruleset[entry.item.type].Is(ObjectClass::kSpellbook);
  }
  if (lays_books && ruleset.items.books_go_blank) {
    assumptions.emplace_back(
        "A book is unread, unless times_read says otherwise. One that has been changed or read "
        "twice would come out too faint to learn, so keep it out.");
  }
  const std::vector<Action> zap = {ZapPiles()};
  Explain({.world = world,
           .actions = zap,
           .unknowns = &problem.scenario.unknowns,
           .is_fodder = [&](ItemId id) { return fodder.contains(id); }},
          problem.notes, out);
}

}  // namespace

absl::StatusOr<v1::PlanResponse> Plan(const v1::PlanRequest& request, const Call& call) {
  absl::StatusOr<PlanProblem> problem = ReadPlan(request, call);
  if (!problem.ok()) return problem.status();
  const absl::StatusOr<plan::Plan> plan = plan::MakePlan(problem->scenario, problem->question);
  if (!plan.ok()) return plan.status();

  v1::PlanResponse response;
  WriteLayout(*problem, *plan, response);
  WriteOutlook(*plan, response);
  WriteSupplies(*problem, response);
  WriteWants(request, *problem, *plan, response);
  WriteFights(*problem, *plan, response);
  if (const std::optional<plan::Review>& review = plan->review)
    WriteReview(*problem, *plan, *review, response);
  if (plan->opening.move.IsStop() && plan->opening.identify.empty())
    response.set_stop_reason(WhyStop(request, *problem));
  ExplainPlan(request, *plan, *problem, response);
  WriteProvenance(*problem->scenario.start.ruleset, request.seed(), v1::ENGINE_SCALAR,
                  *response.mutable_provenance());
  return response;
}

}  // namespace polyrules::api
