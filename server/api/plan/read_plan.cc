#include "server/api/plan/read_plan.h"

#include <algorithm>
#include <map>

#include "server/api/plan/read_want.h"
#include "server/api/read_inventory.h"
#include "server/api/read_partial_item.h"
#include "server/api/read_scenario.h"
#include "server/api/request.h"

namespace polyrules::api {
namespace {

constexpr uint64_t kMostCharges = 50;
constexpr uint64_t kMostWants = 32;
constexpr uint64_t kMostPlannedStacks = 500;
constexpr uint64_t kMostPlays = 1'000'000;
constexpr uint32_t kMostPotions = 1'000'000;

void ReadWants(const google::protobuf::RepeatedPtrField<v1::Want>& messages, const char* field,
               PlanProblem& problem, Checker& check) {
  const Path at;
  for (int i = 0; i < messages.size() && check.ok(); ++i) {
    NamedWant named = ReadWant(messages[i], *problem.scenario.start.ruleset, at(field, i), check);
    check.Require(
        std::ranges::count(problem.want_names, named.name) == 0 || messages[i].has_items(),
        at(field, i), "%s is given twice", Quote(named.name));
    problem.want_names.push_back(std::move(named.name));
    problem.question.wishes.wants.push_back(named.want);
  }
}

// Follows the order in which reading lays out the pack and the piles.
void FindOrigins(PlanProblem& problem) {
  const World& world = problem.scenario.start;
  const auto add = [&](const v1::Item& message) {
    Checker unheard;  // Reading has reported any fault.
    const PlanProblem::Origin origin{
        message, ReadText(message, {}, *world.ruleset, world.hero.role, unheard)};
    problem.origins.insert(problem.origins.end(), CopiesOf(message, *world.ruleset), origin);
  };
  const v1::Hero& hero = problem.message.hero();
  std::ranges::for_each(hero.worn(), add);
  if (hero.has_wielded()) add(hero.wielded());
  std::ranges::for_each(hero.carried(), add);
  std::map<int, const v1::Pile*> piles;
  for (const v1::Pile& pile : problem.message.piles()) {
    piles.emplace(pile.has_distance() ? pile.distance() : static_cast<int>(piles.size()) + 1,
                  &pile);
  }
  for (const auto& [distance, pile] : piles) std::ranges::for_each(pile->items(), add);
}

std::string WhyKept(const v1::PlanRequest& request, const Item& item,
                    const PlanProblem::Origin& origin, const Ruleset& ruleset) {
  const std::string& letter = origin.message.letter();
  if (!letter.empty() && request.keep().find(letter) != std::string::npos)
    return "you said to keep it";
  if (origin.line.contents > 0) return "it holds other items";
  const bool is_identified = origin.line.type != ObjectId::kNone || !IsBlank(origin.message.name());
  if (!is_identified) return "";
  if (request.holy_water() > 0 && item.type == ruleset.known_objects.potion_of_water &&
      item.IsBlessed()) {
    return "it is for blessing";
  }
  const bool fixes = ruleset.items.restore_ability == RestoreAbility::kFixesHazyItems &&
                     item.type == ruleset.object_names.Find("potion of restore ability");
  return fixes && (!request.has_restore_ability() || request.restore_ability() > 0)
             ? "it is for fixing hazy items"
             : "";
}

void ReadKept(const v1::PlanRequest& request, PlanProblem& problem, Checker& check) {
  const World& world = problem.scenario.start;
  std::vector<Item> items = world.hero.pack;
  for (const Pile& pile : world.piles)
    items.insert(items.end(), pile.items.begin(), pile.items.end());
  check.Limit(items.size(), Path()("inventory"), "stacks in a plan", kMostPlannedStacks);
  if (!check.ok()) return;
  FindOrigins(problem);
  std::string letters = " ,";
  for (size_t i = 0; i < items.size(); ++i) {
    PlanProblem::Origin& origin = problem.origins[i];
    if (origin.message.letter().empty() && origin.line.letter != 0)
      origin.message.set_letter(std::string(1, origin.line.letter));
    letters += origin.message.letter();
    origin.why_kept = WhyKept(request, items[i], origin, *world.ruleset);
    if (!origin.why_kept.empty()) problem.question.kept.insert(items[i].id);
  }
  const size_t stray = request.keep().find_first_not_of(letters);
  if (stray != std::string::npos)
    check.Fail(Path()("keep"), "no item has the letter %s", Quote(request.keep().substr(stray, 1)));
}

void ReadPotions(const v1::PlanRequest& request, PlanProblem& problem) {
  problem.question.holy_water = static_cast<int>(std::min(request.holy_water(), kMostPotions));
  if (!problem.scenario.start.ruleset->items.changes_are_temporary) return;
  if (request.has_restore_ability()) {
    problem.question.wishes.restore_ability =
        static_cast<int>(std::min(request.restore_ability(), kMostPotions));
  } else {
    problem.assumptions.emplace_back(
        "There is a potion of restore ability for each hazy stack worth keeping.");
  }
}

}  // namespace

absl::StatusOr<PlanProblem> ReadPlan(const v1::PlanRequest& request, const Call& call) {
  const Path at;
  Checker check = CheckRequest(request, call.limits);
  check.Require(!request.wants().empty(), at("wants"), "is missing");
  check.Limit(request.wants_size() + request.worths_size(), at("wants"), "wants and worths",
              kMostWants);
  check.Limit(request.charges(), at("charges"), "charges in a plan", kMostCharges);
  check.Limit(request.trials(), at("trials"), "trials", std::min(kMostPlays, call.limits.trials));
  check.Require(!request.has_trials() || request.trials() > 0, at("trials"), "must be at least 1");
  const v1::Scenario& given = request.scenario();
  check.Require(!given.has_monster() && given.further_monsters().empty(), at("monster"),
                "a plan takes the line to be clear; leave monsters out");
  check.Require(!given.hero().dead(), at("hero"), "is dead");
  if (!check.ok()) return check.status();

  PlanProblem problem;
  absl::StatusOr<v1::Scenario> message = WithInventory(given, request.inventory(), call);
  if (!message.ok()) return message.status();
  problem.message = *std::move(message);
  IgnoreActions(problem.message, problem.assumptions);
  absl::StatusOr<Scenario> scenario =
      ReadScenario(problem.message, call.limits, at, &problem.assumptions);
  if (!scenario.ok()) return scenario.status();
  problem.scenario = *std::move(scenario);

  plan::Question& question = problem.question;
  question.charges = static_cast<int>(request.charges());
  if (request.has_trials()) question.trials = request.trials();
  question.seed = request.seed();
  question.steps = static_cast<int64_t>(call.limits.odds_steps);
  question.interrupt = call.cancelled;
  ReadWants(request.wants(), "wants", problem, check);
  ReadWants(request.worths(), "worths", problem, check);
  ReadKept(request, problem, check);
  ReadPotions(request, problem);
  if (!check.ok()) return check.status();
  return problem;
}

}  // namespace polyrules::api
