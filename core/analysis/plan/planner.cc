#include "core/analysis/plan/planner.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "absl/strings/str_cat.h"
#include "core/analysis/plan/fixing.h"
#include "core/analysis/plan/relaxation.h"
#include "core/error_details.h"
#include "core/rules/item/stack.h"

namespace polyrules::plan {
namespace {

// Small problems get a large budget for the search, and others a small one.
constexpr int kSmallStacks = 4;
constexpr int kSmallMoves = 2;
constexpr int kLargeProblemDivisor = 100;

// The default number of rollouts comes to about this many zaps of a stack.
constexpr uint64_t kDefaultStackZaps = 400'000;
constexpr uint64_t kFewestDefaultTrials = 100;
constexpr uint64_t kMostDefaultTrials = 20'000;
// What is only compared with the plan gets one part in this many.
constexpr uint64_t kFewerForComparison = 4;

constexpr int kCoarsestHorizon = 2;
constexpr std::array kLargePortions = {2 * kLargeStack, 4 * kLargeStack, kLargestPortion};

int64_t SearchSteps(const Inventory& inventory, const Question& question) {
  const bool is_small = std::ranges::count_if(inventory, &Entry::IsFodder) <= kSmallStacks &&
                        question.charges.most() + question.potions <= kSmallMoves;
  return is_small ? question.steps / 2 : question.steps / kLargeProblemDivisor;
}

uint64_t DefaultTrials(const Opening& opening, const Inventory& inventory) {
  const auto unknown = std::ranges::count_if(opening.stacks, &Stack::look);
  uint64_t laid = opening.move.layout.size();
  // The first zap is then yet to be laid out.
  if (opening.move.dip || !opening.identify.empty())
    laid = std::max<uint64_t>(laid, 2 * std::ranges::count_if(inventory, &Entry::IsFodder));
  const int moves = opening.supplies.charges + opening.supplies.potions;
  const uint64_t stack_zaps =
      (laid + opening.stacks.size() / 8 + 4) * std::max(moves, 1) + 4 * unknown;
  return std::clamp(kDefaultStackZaps / stack_zaps, kFewestDefaultTrials, kMostDefaultTrials);
}

Tactics TacticsFor(const Question& question, Planner::Grain grain, int portion) {
  Tactics tactics{.portion = portion,
                  .golem_prices = question.golem_prices,
                  .weighs_caps = grain == Planner::Grain::kFine};
  if (grain == Planner::Grain::kCoarsest) {
    tactics.horizon = kCoarsestHorizon;
  } else if (!question.charges.is_sure()) {
    tactics.empty_chances = question.charges.EmptyChances();
  }
  return tactics;
}

// Two values that differ only by rounding are equal.
double GainOver(double base, double value) { return value > base * (1 + 1e-9) ? value - base : 0; }

// The finest attempt gets half of the budget, and the other two share the rest.
int64_t StepsFor(const Question& question, Planner::Grain grain) {
  return question.steps / (grain == Planner::Grain::kFine ? 2 : 4);
}

}  // namespace

double Plan::expected_value() const {
  return exact ? exact->value : std::clamp(outlook.mean, 0.0, upper_bound);
}

absl::StatusOr<Plan> MakePlan(const Scenario& scenario, const Question& question) {
  for (const Planner::Grain grain :
       {Planner::Grain::kFine, Planner::Grain::kCoarse, Planner::Grain::kCoarsest}) {
    if (std::optional<Plan> plan = Planner(scenario, question, grain).MakePlan())
      return *std::move(plan);
    if (question.interrupt && question.interrupt())
      return absl::CancelledError("the call was cancelled");
  }
  return LimitError(
      "odds steps",
      absl::StrCat("even the coarsest plan would pass the limit on odds steps, ", question.steps));
}

Planner::Planner(const Scenario& scenario, const Question& question, Grain grain)
    : scenario_(scenario),
      question_(question),
      grain_(grain),
      enumerator_(Kinds::DetailsFor(question.objective), StepsFor(question, grain),
                  question.interrupt),
      kinds_(scenario.start, question.objective, enumerator_),
      inventory_(TakeInventory(scenario, question)),
      hidden_(HiddenTypes(scenario, question, kinds_.looks())),
      all_seeing_(kinds_, inventory_, std::nullopt),
      by_looks_(kinds_, inventory_, hidden_),
      greedy_(
          std::make_unique<GreedyPolicy>(kinds_, TacticsFor(question, grain, question.portion))),
      search_(kinds_, question.golem_prices, SearchSteps(inventory_, question),
              question.interrupt) {
  by_looks_.set_revises_beliefs(grain == Grain::kFine);
}

bool Planner::IsSpent() const {
  return enumerator_.is_spent() || (question_.interrupt && question_.interrupt());
}

Planner::Advice Planner::Next(std::span<const Item> items, std::span<const ObjectId> discovered,
                              Supplies supplies) {
  Observer& observer = *solution_.observer;
  observer.Reset();
  for (const ObjectId type : discovered) observer.Discover(type);
  std::vector<Stack> stacks;
  for (const Item& item : items) stacks.push_back(observer.View(item, /*knows_blessing=*/true));
  for (size_t i = 0; i < inventory_.size(); ++i) {
    if (!inventory_[i].IsFodder()) stacks.push_back(solution_.opening.stacks[i]);
  }
  const std::vector<uint32_t> best = greedy_->WorthIdentifying(stacks, supplies);
  if (!best.empty()) return {best.front()};
  Advice advice{.move = solution_.policy.Choose(stacks, supplies)};
  if (!advice.move.IsStop()) return advice;
  const std::vector<uint32_t> doubtful = DoubtfulFixes(kinds_, stacks);
  if (supplies.identifications > 0 && !doubtful.empty()) return {doubtful.front()};
  advice.fixes = ChooseFixes(kinds_, stacks);
  return advice;
}

bool Planner::CanSearch(const std::vector<Dips>& dips, Supplies supplies) const {
  if (scenario_.unknowns.luck || !question_.charges.is_sure() || question_.portion > 0 ||
      grain_ != Grain::kFine)
    return false;
  for (size_t i = 0; i < dips.size(); ++i) {
    for (const std::optional<Stack>& stack : dips[i]) {
      if (!stack) continue;
      const Family& family = kinds_[stack->kind.family];
      if (!family.has_one_claim || family.sight != SightId::kClear ||
          (family.may_be_fodder && supplies.identifications > 0))
        return false;
      const UnknownType* type = inventory_[i].type;
      // The search takes every stack's outcome to be independent of the others'.
      const bool is_coupled = stack->kind.quantity > 1 ||
                              (type != nullptr && (type->stacks.size() > 1 || type->shuffle));
      if (family.is_fodder && !family.members.empty() && is_coupled) return false;
    }
  }
  return true;
}

bool Planner::SearchOpenings(const std::vector<Dips>& dips, size_t first, int potions,
                             std::vector<int>& shared, Solution& solution) {
  const Supplies supplies = solution.opening.supplies;
  std::vector<Stack> stacks = AfterSharing(dips, shared);
  std::optional<Expectimax::Choice> choice = search_.Choose(stacks, supplies);
  if (!choice) return false;
  if (!solution.exact || choice->expected.net() > solution.exact->net() * kMargin) {
    solution.opening = {shared, std::move(stacks), {}, std::move(choice->move), supplies};
    solution.exact = choice->expected;
  }
  for (size_t i = first; i < dips.size(); ++i) {
    for (int used = 1; used <= potions && used < std::ssize(dips[i]); ++used) {
      if (!dips[i][used]) continue;
      shared[i] = used;
      if (!SearchOpenings(dips, i + 1, potions - used, shared, solution)) return false;
    }
    shared[i] = 0;
  }
  return true;
}

void Planner::SpareHolyWater(const std::vector<Dips>& dips, Opening& opening) {
  const Layout layout = greedy_->Choose(opening.stacks, {opening.supplies.charges}).layout;
  const std::vector<Stack> dry = AfterSharing(dips, std::vector<int>(dips.size()));
  for (uint32_t i = 0; i < dips.size(); ++i) {
    if (opening.holy_water[i] == 0 || std::ranges::count(layout, i, &Portion::stack) > 0) continue;
    StackValues& values = greedy_->book().Base(dry[i].kind.family);
    if (values.Kept(opening.stacks[i].kind) > values.Kept(dry[i].kind) * (1 + 1e-9)) continue;
    opening.holy_water[i] = 0;
    opening.stacks[i] = dry[i];
  }
}

Opening Planner::GreedyOpening(const std::vector<Dips>& dips, Supplies supplies) {
  PriceBook& book = greedy_->book();
  const int charges = std::min(supplies.charges, book.tactics().horizon);
  Opening opening{.holy_water = ShareHolyWater(
                      dips, question_.holy_water,
                      [&](Kind kind) { return book.Base(kind.family).Best(kind, charges); }),
                  .supplies = supplies};
  opening.stacks = AfterSharing(dips, opening.holy_water);
  opening.identify = greedy_->WorthIdentifying(opening.stacks, supplies);
  if (question_.holy_water > 0) SpareHolyWater(dips, opening);
  opening.move = greedy_->Choose(opening.stacks, supplies);
  return opening;
}

Outlook Planner::RunRollouts(const Solution& solution, const Opening& opening, uint64_t fewer) {
  all_seeing_.Reset();
  std::vector<Stack> clear;
  clear.reserve(inventory_.size());
  for (size_t i = 0; i < inventory_.size(); ++i)
    clear.push_back(all_seeing_.View(i, opening.holy_water[i]));
  const bool is_sure =
      opening.move.IsStop() && opening.identify.empty() && scenario_.unknowns.empty();
  const uint64_t usual = question_.trials.value_or(DefaultTrials(opening, inventory_));
  const uint64_t trials =
      is_sure ? 1 : std::max(usual / fewer, std::min(usual, kFewestDefaultTrials));
  Rollout rollout(scenario_, question_, inventory_, opening, std::move(clear), *solution.observer,
                  solution.policy);
  OutlookBuilder outlook(kPriceOfTreasure * question_.objective.Dearest());
  for (uint64_t trial = 0; trial < trials; ++trial) {
    Dice dice(question_.seed, trial);
    outlook.Add(rollout.Run(dice));
    if (IsSpent()) break;
  }
  solution.observer->Reset();
  return outlook.Finish();
}

Planner::Solution Planner::Solve(Supplies supplies, uint64_t fewer) {
  // With one move, and nothing to fix afterwards, no choice depends on what is seen.
  const bool sees_all = supplies.identifications == kAllIdentified ||
                        (supplies.charges + supplies.potions <= 1 &&
                         question_.objective.restore_ability.value_or(0) == 0);
  Solution solution{sees_all ? &all_seeing_ : &by_looks_, {greedy_.get()}};
  solution.opening.supplies = supplies;
  const std::vector<Dips> dips = DipsOf(inventory_, *solution.observer, question_.holy_water);
  std::vector<int> shared(dips.size());
  if (CanSearch(dips, supplies) &&
      SearchOpenings(dips, 0, question_.holy_water, shared, solution)) {
    solution.policy.search = &search_;
  } else {
    solution.exact.reset();
    solution.opening = GreedyOpening(dips, supplies);
  }
  if (!solution.exact || fewer == 1)
    solution.outlook = RunRollouts(solution, solution.opening, fewer);
  return solution;
}

void Planner::ChoosePortionSize() {
  // One potion fixes a stack of any size, one scroll identifies it, and only so many portions are
  // laid.
  const bool is_scarce =
      question_.objective.restore_ability.value_or(0) > 0 ||
      (question_.identifications > 0 && question_.identifications != kAllIdentified);
  const int64_t usual = is_scarce ? kLargeStack : kLargeStack * kMostPortions;
  int32_t largest = 0;
  for (const Entry& entry : inventory_)
    largest = std::max(largest, entry.IsFodder() ? entry.item.quantity : 0);
  if (largest <= usual || question_.portion > 0 || grain_ != Grain::kFine) return;
  const Solution first = Solve(question_.supplies(), kFewerForComparison);
  if (first.exact) return;
  double best = first.net();
  for (const int portion : kLargePortions) {
    auto rival = std::make_unique<GreedyPolicy>(kinds_, TacticsFor(question_, grain_, portion));
    std::swap(greedy_, rival);
    const double net = Solve(question_.supplies(), kFewerForComparison).net();
    if (net <= best) std::swap(greedy_, rival);
    best = std::max(best, net);
    if (portion >= largest) break;
  }
}

void Planner::FindBounds(Plan& plan) {
  const std::vector<Dips> dips = DipsOf(inventory_, all_seeing_, question_.holy_water);
  Relaxation relaxation(kinds_, question_, inventory_, dips);
  plan.upper_bounds = relaxation.UpperBounds();
  plan.upper_bound = std::inner_product(plan.upper_bounds.begin(), plan.upper_bounds.end(),
                                        question_.charges.chances().begin(), 0.0);
  plan.promising.resize(dips.size());
  for (size_t want = 0; want < question_.objective.wants.size(); ++want) {
    const std::vector<bool> can = relaxation.CanBecome(want);
    for (size_t i = 0; i < can.size(); ++i) plan.promising[i] = plan.promising[i] || can[i];
    plan.attainable.push_back(std::find(can.begin(), can.end(), true) != can.end());
    plan.hides_wants |=
        plan.attainable.back() && hidden_.Has(question_.objective.wants[want].items.type);
  }
}

void Planner::FindGains(Plan& plan) {
  const Supplies supplies = question_.supplies();
  if (std::find(plan.promising.begin(), plan.promising.end(), true) == plan.promising.end()) return;
  const double value = plan.expected_value();
  const auto value_with = [&](Supplies other) {
    return std::min(Solve(other, kFewerForComparison).value(), plan.upper_bound);
  };
  const bool has_unknown = std::ranges::count_if(plan.opening.stacks, &Stack::look) > 0;
  if (supplies.identifications != kAllIdentified &&
      (solution_.observer == &by_looks_ || has_unknown)) {
    plan.gain_if_identified = GainOver(value, value_with({supplies.charges, supplies.potions}));
  }
  if (plan.outlook.dips > 0) {
    plan.gain_from_potions =
        GainOver(value_with({supplies.charges, 0, supplies.identifications}), value);
  }
}

std::optional<Plan> Planner::MakePlan() {
  Plan plan{.inventory = inventory_, .is_coarse = grain_ != Grain::kFine};
  FindBounds(plan);
  if (!IsSpent()) ChoosePortionSize();
  if (IsSpent()) return std::nullopt;
  solution_ = Solve(question_.supplies());
  plan.opening = solution_.opening;
  plan.exact = solution_.exact;
  plan.outlook = solution_.outlook;
  const Opening& opening = plan.opening;
  plan.layout = opening.move.dip
                    ? greedy_->Choose(opening.stacks, {opening.supplies.charges}).layout
                    : opening.move.layout;
  for (const Stack& stack : opening.stacks)
    plan.may_be_wanted.push_back(!kinds_[stack.kind.family].has_one_claim);
  std::vector<Stack> kept = opening.stacks;
  for (const Portion& portion : plan.layout) kept[portion.stack].kind.quantity -= portion.units;
  plan.fixes = ChooseFixes(kinds_, kept);

  Opening idle{.holy_water = std::vector<int>(inventory_.size())};
  idle.supplies.identifications = question_.identifications;
  idle.stacks = AfterSharing(DipsOf(inventory_, *solution_.observer, 0), idle.holy_water);
  const Outlook now = RunRollouts(solution_, idle, kFewerForComparison);
  plan.value_now = std::max(now.mean, 0.0);
  plan.units_now = now.units;
  if (opening.move.IsStop() && opening.identify.empty() && opening.holy_water == idle.holy_water)
    plan.outlook = now;

  if (!IsSpent()) FindGains(plan);
  if (!IsSpent() && !question_.layout.empty()) plan.review = ReviewLayout(plan);
  if (IsSpent()) return std::nullopt;
  return plan;
}

}  // namespace polyrules::plan
