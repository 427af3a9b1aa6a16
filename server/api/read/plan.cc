#include "server/api/read/plan.h"

#include <algorithm>
#include <utility>

#include "server/api/read/request.h"
#include "server/api/read/want.h"

namespace polyrules::api {
namespace {

constexpr uint64_t kMostPlannedCharges = 50;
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
    problem.question.objective.wants.push_back(named.want);
  }
}

std::string WhyAskedToKeep(const v1::PlanRequest& request, const Item& item, const Origin& origin,
                           const Ruleset& ruleset) {
  const std::string letter = origin.Letter();
  if (!letter.empty() && request.keep().find(letter) != std::string::npos)
    return "you said to keep it";
  if (origin.said.contents > 0) return "it holds other items";
  if (origin.IsUnpaid()) return "it is a shop's, and changing it would anger the shopkeeper";
  const bool is_identified =
      origin.said.type != ObjectId::kNone || !IsBlank(origin.message->name());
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
  std::string letters = " ,";
  bool has_contents = false;
  for (const Item& item : items) {
    const Origin& origin = problem.OriginOf(item);
    letters += origin.Letter();
    has_contents |= item.content_count > 0;
    std::string why = WhyAskedToKeep(request, item, origin, *world.ruleset);
    if (why.empty()) continue;
    problem.question.kept.insert(item.id);
    problem.why_kept[item.id] = std::move(why);
  }
  if (has_contents) {
    problem.notes.assumptions.emplace_back(
        "What is in a container stays there. Take out what may be zapped, and ask again.");
  }
  const size_t stray = request.keep().find_first_not_of(letters);
  if (stray != std::string::npos)
    check.Fail(Path()("keep"), "no item has the letter %s", Quote(request.keep().substr(stray, 1)));
}

void ReadPotions(const v1::PlanRequest& request, PlanProblem& problem) {
  problem.question.holy_water = static_cast<int>(std::min(request.holy_water(), kMostPotions));
  if (!problem.scenario.start.ruleset->items.changes_are_temporary) return;
  if (request.has_restore_ability()) {
    problem.question.objective.restore_ability =
        static_cast<int>(std::min(request.restore_ability(), kMostPotions));
  } else {
    problem.notes.assumptions.emplace_back(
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
  check.Limit(request.charges(), at("charges"), "charges in a plan", kMostPlannedCharges);
  check.Limit(request.trials(), at("trials"), "trials", std::min(kMostPlays, call.limits.trials));
  check.Require(!request.has_trials() || request.trials() > 0, at("trials"), "must be at least 1");
  const v1::Scenario& given = request.scenario();
  check.Require(
      (!given.has_monster() || given.monster().ridden()) && given.further_monsters().empty(),
      at("monster"), "a plan takes the line to be clear; leave monsters out");
  check.Require(!given.hero().dead(), at("hero"), "is dead");
  if (!check.ok()) return check.status();

  absl::StatusOr<AdviceInput> input = ReadAdviceInput(given, request.inventory(), nullptr, call);
  if (!input.ok()) return input.status();
  PlanProblem problem{*std::move(input)};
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
