// Random planner requests. Every layout must be buildable, and use only what the inventory has.

#include <algorithm>
#include <map>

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
  request.set_charges(input.Between(0, 4));
  request.set_holy_water(input.Pick({0, 0, 1, 3}));
  if (input.OneIn(2)) request.set_restore_ability(input.Between(0, 2));
  request.set_trials(4);
  return request;
}

std::string PortionsFault(const api::PlanProblem& problem, const v1::PlanResponse& plan) {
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
  int holy_water = problem.question.holy_water;
  for (const auto& [id, used] : potions) holy_water -= used;
  if (holy_water < 0) return "too much holy water is used";
  return units == owned ? "" : "the portions don't add up to the inventory";
}

std::string ScenarioFault(const v1::PlanResponse& plan) {
  const absl::StatusOr<Scenario> scenario = api::ReadScenario(plan.scenario());
  if (!scenario.ok()) return "the scenario is refused: " + std::string(scenario.status().message());
  for (const v1::PlannedPile& pile : plan.piles()) {
    const auto& items = plan.scenario().piles(pile.distance() - 1).items();
    if (items.size() != pile.portions_size()) return "the scenario has other piles";
    const std::vector<Item>& stacks = scenario->start.piles[pile.distance()].items;
    for (int i = 0; i < items.size(); ++i) {
      if (stacks[i].quantity != pile.portions(i).units()) return "the scenario has other portions";
      if (!(*scenario->start.ruleset)[stacks[i].type].Is(Tag::kStackable)) continue;
      for (int j = 0; j < i; ++j) {
        const bool same_buc = items[i].buc() == items[j].buc() ||
                              items[i].buc() == v1::BUC_UNKNOWN ||
                              items[j].buc() == v1::BUC_UNKNOWN;
        const bool same_type = !items[i].name().empty() && items[i].name() == items[j].name();
        if ((same_type && same_buc) || pile.portions(i).id() == pile.portions(j).id())
          return "two stacks would merge";
      }
    }
  }
  return "";
}

}  // namespace

absl::Status FuzzPlan(std::string_view bytes) {
  Input input(bytes);
  const v1::PlanRequest request = BuildRequest(input);
  const absl::StatusOr<v1::PlanResponse> plan = api::Plan(request, {kPlanLimits});
  if (!plan.ok()) return CheckRefusal(plan.status());
  std::string fault = PortionsFault(api::ReadPlan(request).value(), *plan);
  if (fault.empty()) fault = ScenarioFault(*plan);
  const bool is_bounded =
      plan->expected_value() >= 0 && plan->expected_value() <= plan->upper_bound() * (1 + 1e-9);
  if (!is_bounded) fault = "the value passes its bound";
  return fault.empty() ? absl::OkStatus()
                       : absl::InternalError(fault + "\n" + api::WriteJson(request));
}

}  // namespace polyrules::fuzz
