// Random planner requests. Every layout must be buildable, use only what the inventory has and
// spare its treasures.

#include <algorithm>
#include <map>

#include "core/analysis/plan/treasure.h"
#include "fuzz/refusal.h"
#include "fuzz/targets.h"
#include "server/api/json/json.h"
#include "server/api/read/plan.h"
#include "server/api/read/scenario.h"
#include "server/api/rpc/rpcs.h"
#include "testing/input.h"

namespace polyrules::fuzz {
namespace {

constexpr api::Limits kPlanLimits = {.odds_steps = 400'000};

std::string AnyTypeOf(ObjectClass object_class, const Ruleset& ruleset, Input& input) {
  std::vector<std::string_view> names;
  for (const ObjectType& type : ruleset.objects) {
    if (type.Is(object_class) && !type.name.empty()) names.push_back(type.name);
  }
  return std::string(names.empty() ? "dagger" : input.Pick(names));
}

void BuildStack(ObjectClass object_class, const Ruleset& ruleset, Input& input, v1::Item& item) {
  const std::string name = AnyTypeOf(object_class, ruleset, input);
  if (input.OneIn(8)) {
    item.set_object_class(std::string(kObjectClassNames[Index(object_class)]));
  } else {
    item.set_name(name);
  }
  item.set_buc(input.Pick({v1::BUC_UNCURSED, v1::BUC_BLESSED, v1::BUC_CURSED, v1::BUC_UNKNOWN}));
  if (input.OneIn(4)) item.set_copies(input.Between(1, 5));
  const ObjectId type = ruleset.object_names.Find(name).value_or(ObjectId::kNone);
  if (ruleset[type].Is(Tag::kStackable) && input.OneIn(2))
    item.set_quantity(input.OneIn(30) ? input.Edgy(1, 1000) : input.Between(1, 6));
}

v1::PlanRequest BuildRequest(Input& input) {
  v1::PlanRequest request;
  const Ruleset& ruleset = *FindRuleset(input.Pick(RulesetNames()));
  v1::Scenario& scenario = *request.mutable_scenario();
  scenario.set_ruleset(std::string(ruleset.name));
  const std::array classes = {input.UpTo(ObjectClass::kLargeStone), input.UpTo(ObjectClass::kWand)};
  for (int stacks = input.Between(0, 9); stacks > 0; --stacks) {
    v1::Item& item = input.OneIn(6) ? *scenario.add_piles()->add_items()
                                    : *scenario.mutable_hero()->add_carried();
    BuildStack(input.Pick(classes), ruleset, input, item);
    item.set_letter(std::string(1, static_cast<char>('a' + stacks - 1)));
  }
  for (int wants = input.Between(1, 3); wants > 0; --wants) {
    v1::Want& want =
        request.wants().empty() || input.OneIn(2) ? *request.add_wants() : *request.add_worths();
    v1::WantedItems& items = *want.mutable_items();
    if (!input.OneIn(10)) items.set_name(AnyTypeOf(input.Pick(classes), ruleset, input));
    if (input.OneIn(3)) items.set_units(input.Between(1, 4));
    if (input.OneIn(8)) items.set_buc(v1::BUC_BLESSED);
    if (input.OneIn(10)) items.set_min_charges(input.Between(0, 8));
    want.set_value(input.Pick({1.0, 0.01, 30.0}));
  }
  if (input.OneIn(4)) {
    scenario.mutable_hero()->add_carried()->set_text(
        input.Pick({"a wand of polymorph", "a wand of polymorph (0:2)", "2 potions of polymorph"}));
  } else {
    request.set_charges(input.Between(0, 4));
    request.set_no_charges(request.charges() == 0);
  }
  if (input.OneIn(5)) request.set_potions(input.Between(0, 2));
  if (input.OneIn(5)) scenario.mutable_hero()->mutable_wielded()->set_name("dagger");
  request.set_identify(input.Pick({"", "all", "none", "2"}));
  if (input.OneIn(4)) request.set_spend(input.Pick({"a", "ab"}));
  if (input.OneIn(4)) request.set_layout(input.Pick({"a", "a b; c", "1a; 1a", "b;;;;;;;;a"}));
  request.set_holy_water(input.Pick({0, 0, 1, 3}));
  if (input.OneIn(2)) request.set_restore_ability(input.Between(0, 2));
  request.set_trials(4);
  return request;
}

std::string PortionsFault(const api::PlanProblem& problem, int64_t holy_water,
                          const v1::PlanResponse& plan) {
  std::map<uint32_t, int64_t> units;
  std::map<uint32_t, int> potions;
  const auto take = [&](const v1::Portion& portion) {
    units[portion.id()] += portion.units() > 0 ? portion.units() : INT32_MIN;
    potions[portion.id()] = static_cast<int>(portion.holy_water());
  };
  for (const v1::PlannedPile& pile : plan.piles()) {
    if (pile.portions().empty()) return "a square is empty";
    std::ranges::for_each(pile.portions(), take);
  }
  std::ranges::for_each(plan.kept(), take);

  std::map<uint32_t, int64_t> owned;
  const auto own = [&](const Item& item) { owned[Index(item.id)] = item.quantity; };
  std::ranges::for_each(problem.scenario.start.hero.pack, own);
  for (const Pile& pile : problem.scenario.start.piles) std::ranges::for_each(pile.items, own);
  for (const auto& [id, used] : potions) holy_water -= used;
  if (holy_water < 0) return "too much holy water is used";
  return units == owned ? "" : "the portions don't add up to the inventory";
}

std::string TreasureFault(const api::PlanProblem& problem, const v1::PlanResponse& plan) {
  const World& world = problem.scenario.start;
  for (const Item& item : api::OpenStacks(world)) {
    if (!api::IsIdentified(item, problem.scenario) || problem.question.spent.contains(item.id) ||
        plan::TreasureOf(*world.ruleset, item) == Treasure::kNone)
      continue;
    bool is_staked = plan.dip().id() == Index(item.id);
    for (const v1::PlannedPile& pile : plan.piles())
      is_staked |= std::ranges::count(pile.portions(), Index(item.id), &v1::Portion::id) > 0;
    if (is_staked) return "a treasure is staked";
  }
  return "";
}

bool WouldMerge(const v1::Item& one, const v1::Item& other) {
  const bool same_buc =
      one.buc() == other.buc() || one.buc() == v1::BUC_UNKNOWN || other.buc() == v1::BUC_UNKNOWN;
  const bool same_name =
      one.named().empty() || other.named().empty() || one.named() == other.named();
  return !one.name().empty() && one.name() == other.name() && same_buc && same_name;
}

std::string ScenarioFault(const v1::PlanResponse& plan) {
  const absl::StatusOr<Scenario> scenario = api::ReadScenario(plan.scenario());
  if (!scenario.ok()) return "the scenario is refused: " + std::string(scenario.status().message());
  if (plan.has_dip()) return plan.scenario().actions(0).has_dip() ? "" : "the scenario has no dip";
  for (const v1::PlannedPile& pile : plan.piles()) {
    std::vector<int64_t> portions;
    for (const v1::Portion& portion : pile.portions()) {
      if (!portion.merges()) portions.push_back(0);
      portions.back() += portion.units();
    }
    const auto& items = plan.scenario().piles(pile.distance() - 1).items();
    const std::vector<Item>& stacks = scenario->start.piles[pile.distance()].items;
    if (!std::ranges::equal(stacks, portions, {}, &Item::quantity))
      return "the scenario has other portions";
    for (int i = 0; i < items.size(); ++i) {
      for (int j = 0; j < i && (*scenario->start.ruleset)[stacks[i].type].Is(Tag::kStackable);
           ++j) {
        if (WouldMerge(items[i], items[j])) return "two stacks would merge";
      }
    }
  }
  return "";
}

std::string FiguresFault(const v1::PlanResponse& plan) {
  if (!(plan.expected_value() >= 0 && plan.expected_value() <= plan.upper_bound() * (1 + 1e-9)))
    return "the value passes its bound";
  if (!(plan.regret() >= 0) || (plan.regret() == 0 && !plan.review().faults().empty()))
    return "the regret doesn't fit the faults";
  const bool goes_on = !plan.piles().empty() || plan.has_dip() || !plan.identify().empty();
  return goes_on == plan.stop_reason().empty() ? "" : "it both stops and goes on, or neither";
}

absl::Status FuzzFodder(const v1::PlanRequest& plan) {
  v1::FodderRequest request;
  request.mutable_scenario()->set_ruleset(plan.scenario().ruleset());
  *request.mutable_want() = plan.wants(0);
  request.set_charges(1);
  request.set_chance(0.01);
  const absl::StatusOr<v1::FodderResponse> fodder = api::Fodder(request, {kPlanLimits});
  if (!fodder.ok()) return CheckRefusal(fodder.status());
  bool is_sound = fodder->rows().empty() != fodder->why_not().empty();
  double better = 1 + 1e-9;
  for (const v1::FodderRow& row : fodder->rows()) {
    is_sound &= row.chance_each() > 0 && row.chance_each() <= better && row.needed() > 0;
    better = row.chance_each();
  }
  return is_sound ? absl::OkStatus()
                  : absl::InternalError("the fodder is out of order\n" + api::WriteJson(request));
}

}  // namespace

absl::Status FuzzPlan(std::string_view bytes) {
  Input input(bytes);
  const v1::PlanRequest request = BuildRequest(input);
  if (input.OneIn(30)) return FuzzFodder(request);
  const absl::StatusOr<v1::PlanResponse> plan = api::Plan(request, {kPlanLimits});
  if (!plan.ok()) return CheckRefusal(plan.status());
  const api::PlanProblem problem = api::ReadPlan(request).value();
  std::string fault = PortionsFault(problem, request.holy_water(), *plan);
  if (fault.empty()) fault = TreasureFault(problem, *plan);
  if (fault.empty()) fault = ScenarioFault(*plan);
  if (fault.empty()) fault = FiguresFault(*plan);
  return fault.empty() ? absl::OkStatus()
                       : absl::InternalError(fault + "\n" + api::WriteJson(request));
}

}  // namespace polyrules::fuzz
