#include "core/analysis/plan/planner.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace polyrules::plan {
namespace {

// Small problems get a large budget for the search, and others a small one.
constexpr int kSmallStacks = 4;
constexpr int kSmallCharges = 2;
constexpr int kLargeProblemDivisor = 100;

// The default number of rollouts comes to about this many zaps of a stack.
constexpr uint64_t kDefaultStackZaps = 400'000;
constexpr uint64_t kFewestDefaultTrials = 100;
constexpr uint64_t kMostDefaultTrials = 20'000;

int64_t SearchSteps(const Inventory& inventory, const Question& question) {
  const auto stacks =
      std::ranges::count(inventory.entries(), KeepReason::kNone, &Inventory::Entry::keep_reason);
  const bool is_small = stacks <= kSmallStacks && question.charges <= kSmallCharges;
  return is_small ? question.steps / 2 : question.steps / kLargeProblemDivisor;
}

uint64_t DefaultTrials(const Opening& opening, int charges) {
  const uint64_t stack_zaps =
      (opening.layout.size() + opening.stacks.size() / 8 + 4) * std::max(charges, 1);
  return std::clamp(kDefaultStackZaps / stack_zaps, kFewestDefaultTrials, kMostDefaultTrials);
}

}  // namespace

double Plan::expected_value() const {
  return exact_value.value_or(std::clamp(outlook.mean, 0.0, upper_bounds.back()));
}

Planner::Planner(const Scenario& scenario, const Question& question)
    : question_(question),
      enumerator_(Kinds::DetailsFor(question.objective), question.steps, question.interrupt),
      kinds_(scenario.start, question.objective, enumerator_),
      inventory_(scenario, question.kept, kinds_),
      relaxed_(kinds_, PricesOf(question.objective), StackValues::Squares::kUnlimited),
      greedy_(kinds_),
      search_(kinds_, SearchSteps(inventory_, question), question.interrupt) {}

Layout Planner::Choose(std::span<const Stack> stacks, int charges) {
  if (searching_) {
    if (std::optional<Expectimax::Choice> choice = search_.Choose(stacks, charges))
      return std::move(choice->layout);
  }
  return greedy_.Choose(stacks, charges);
}

Layout Planner::Next(std::span<const Item> fodder, int charges) {
  std::vector<Stack> stacks;
  for (const Item& item : fodder) stacks.push_back(inventory_.View(item, kinds_.IsOfUse(item)));
  for (const Inventory::Entry& entry : inventory_.entries()) {
    if (entry.keep_reason != KeepReason::kNone && entry.keep_reason != KeepReason::kOfNoUse)
      stacks.push_back(inventory_.View(entry.item, /*is_fodder=*/false));
  }
  return Choose(stacks, charges);
}

bool Planner::CanSearch(const std::vector<Dips>& dips) const {
  if (inventory_.scenario().unknowns.luck) return false;
  for (size_t i = 0; i < dips.size(); ++i) {
    for (const std::optional<Stack>& stack : dips[i]) {
      if (!stack) continue;
      const Family& family = kinds_[stack->kind.family];
      if (family.members.empty()) continue;
      const UnknownType* type = inventory_.entries()[i].type;
      // The search takes every stack's outcome to be independent of the others'.
      const bool is_coupled = stack->kind.quantity > 1 ||
                              (type != nullptr && (type->stacks.size() > 1 || type->shuffle));
      const auto differs = [&](const Family::Member& member) {
        return kinds_[member.family].claim != family.claim;
      };
      if ((family.is_fodder && is_coupled) || std::ranges::any_of(family.members, differs))
        return false;
    }
  }
  return true;
}

bool Planner::SearchOpenings(const std::vector<Dips>& dips, size_t first, int potions,
                             std::vector<int>& shared, Plan& plan) {
  std::vector<Stack> stacks = AfterSharing(dips, shared);
  std::optional<Expectimax::Choice> choice = search_.Choose(stacks, question_.charges);
  if (!choice) return false;
  if (!plan.exact_value || choice->value > *plan.exact_value * kMargin) {
    plan.opening = {shared, std::move(stacks), std::move(choice->layout)};
    plan.exact_value = choice->value;
  }
  for (size_t i = first; i < dips.size(); ++i) {
    for (int used = 1; used <= potions && used < std::ssize(dips[i]); ++used) {
      if (!dips[i][used]) continue;
      shared[i] = used;
      if (!SearchOpenings(dips, i + 1, potions - used, shared, plan)) return false;
    }
    shared[i] = 0;
  }
  return true;
}

Opening Planner::GreedyOpening(const std::vector<Dips>& dips) {
  const Prices prices = PricesOf(question_.objective);
  Opening opening{
      ShareHolyWater(dips, question_.holy_water, greedy_.ValuesAt(prices), question_.charges)
          .potions};
  opening.stacks = AfterSharing(dips, opening.holy_water);
  opening.layout = greedy_.Choose(opening.stacks, question_.charges);
  // The others' holdings may have left a stack out after all.
  const std::vector<Stack> dry = AfterSharing(dips, std::vector<int>(dips.size()));
  for (uint32_t i = 0; i < dips.size(); ++i) {
    if (opening.holy_water[i] == 0 || std::ranges::count(opening.layout, i, &Portion::stack) > 0)
      continue;
    if (relaxed_.Kept(opening.stacks[i].kind) > relaxed_.Kept(dry[i].kind)) continue;
    opening.holy_water[i] = 0;
    opening.stacks[i] = dry[i];
  }
  return opening;
}

void Planner::FindUpperBounds(const std::vector<Dips>& dips, Plan& plan) {
  const auto sum = [&](StackValues& values, int charges) {
    return ShareHolyWater(dips, question_.holy_water, values, charges).value;
  };
  // It is also a bound to take some caps as filled, and the stacks as free to serve the other
  // wants.
  Prices prices = PricesOf(question_.objective);
  std::unique_ptr<StackValues> beyond_caps;
  double of_caps = 0;
  double lowest = sum(relaxed_, question_.charges);
  for (size_t want = 0; want < prices.of_wants.size(); ++want) {
    if (prices.of_wants[want].second == kNoCap) continue;
    Prices tried = prices;
    const double filled =
        of_caps + std::exchange(tried.of_wants[want].first, 0) * tried.of_wants[want].second;
    auto values = std::make_unique<StackValues>(kinds_, tried, StackValues::Squares::kUnlimited);
    const double bound = filled + sum(*values, question_.charges);
    if (bound >= lowest) continue;
    lowest = bound;
    of_caps = filled;
    prices = tried;
    beyond_caps = std::move(values);
  }
  for (int charges = 0; charges <= question_.charges; ++charges) {
    const double bound = sum(relaxed_, charges);
    plan.upper_bounds.push_back(beyond_caps ? std::min(bound, of_caps + sum(*beyond_caps, charges))
                                            : bound);
  }
}

void Planner::FindAttainable(const std::vector<Dips>& dips, Plan& plan) {
  const int charges = std::max(question_.charges, 1);
  plan.promising.resize(dips.size());
  for (size_t want = 0; want < question_.objective.wants.size(); ++want) {
    StackValues yield(kinds_, CountingOnly(question_.objective, want),
                      StackValues::Squares::kUnlimited);
    bool attainable = false;
    for (size_t i = 0; i < dips.size(); ++i) {
      for (const std::optional<Stack>& stack : dips[i]) {
        if (!stack || !kinds_[stack->kind.family].is_fodder) continue;
        // Two units can do all that more can, and a stack that is wanted already adds nothing.
        const Kind part{stack->kind.family, std::min(stack->kind.quantity, 2)};
        if (yield.Best(part, charges) <= yield.Kept(part) * (1 + 1e-9)) continue;
        attainable = true;
        plan.promising[i] = true;
      }
    }
    plan.attainable.push_back(attainable);
  }
}

Outlook Planner::RunRollouts(const Opening& opening, int charges, uint64_t trials) {
  const auto policy = [this](std::span<const Stack> stacks, int left) {
    return Choose(stacks, left);
  };
  Rollout rollout(inventory_, question_.objective, opening, policy, relaxed_);
  OutlookBuilder outlook;
  for (uint64_t trial = 0; trial < trials; ++trial) {
    Dice dice(question_.seed, trial);
    outlook.Add(rollout.Run(charges, dice));
    if (enumerator_.is_spent() || (question_.interrupt && question_.interrupt())) break;
  }
  return outlook.Finish();
}

absl::StatusOr<Plan> Planner::MakePlan() {
  Plan plan;
  const std::vector<Dips> dips = DipsOf(inventory_, question_.holy_water);
  FindUpperBounds(dips, plan);
  FindAttainable(dips, plan);

  std::vector<int> shared(dips.size());
  const Opening idle{shared, AfterSharing(dips, shared), {}};
  const Outlook now = RunRollouts(
      idle, 0, inventory_.scenario().unknowns.empty() ? 1 : DefaultTrials(idle, kSquares));
  plan.value_now = now.mean;
  plan.units_now = now.units;

  searching_ = CanSearch(dips) && SearchOpenings(dips, 0, question_.holy_water, shared, plan);
  if (!searching_) plan.opening = GreedyOpening(dips);
  if (!searching_ || search_.assumed_no_merges()) plan.exact_value.reset();
  const bool is_idle = plan.opening.layout.empty() && plan.opening.holy_water == idle.holy_water;
  plan.outlook =
      is_idle
          ? now
          : RunRollouts(plan.opening, question_.charges,
                        question_.trials.value_or(DefaultTrials(plan.opening, question_.charges)));

  if (question_.interrupt && question_.interrupt())
    return absl::CancelledError("the call was cancelled");
  if (enumerator_.is_spent()) {
    return absl::ResourceExhaustedError(
        absl::StrCat("planning would pass the limit on odds steps, ", question_.steps,
                     "; ask with fewer wants, caps or charges"));
  }
  return plan;
}

}  // namespace polyrules::plan
