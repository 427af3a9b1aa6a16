#include "core/analysis/odds/odds.h"

#include <algorithm>
#include <numeric>
#include <variant>

#include "absl/strings/str_format.h"
#include "core/analysis/odds/details.h"
#include "core/analysis/odds/one_stack.h"
#include "core/analysis/odds/one_zap.h"
#include "core/analysis/odds/timers.h"
#include "core/analysis/odds/whole_world.h"
#include "core/error_details.h"
#include "core/rules/item/stack.h"

namespace polyrules {
namespace {

constexpr int64_t kBatches = 20;
constexpr int64_t kMostTrials = 200'000;
// These put a chance of 2% within 0.014 points.
constexpr int64_t kMostBatchTrials = 4'000'000;
constexpr int64_t kBatchDrawsPerStep = 6;

// Tries each tally by the method that suits it, until the budget is spent.
class ExactSolver {
 public:
  ExactSolver(const Scenario& scenario, const OddsQuestion& question)
      : scenario_(scenario),
        question_(question),
        steps_left_(question.budget.exact_in_all),
        solved_(question.tallies.size()) {}

  std::vector<std::optional<Expectations>> Solve() && {
    std::vector<Group> groups;
    std::vector<size_t> folded;
    for (size_t i = 0; i < solved_.size(); ++i) {
      const Tally& tally = *question_.tallies[i];
      const std::vector<Details> details = DetailsByAction(scenario_, tally.details);
      if (IsOneZap(scenario_, tally)) {
        folded.push_back(i);
      } else if (IsOneStack(scenario_, tally)) {
        SolveAlone(i, OneStackOdds, tally.details);
      } else if (IsTimer(scenario_, tally)) {
        SolveAlone(i, TimerOdds, {});
      } else {
        auto group = std::ranges::find(groups, details, &Group::details);
        if (group == groups.end()) group = groups.insert(group, {details});
        group->members.push_back(i);
      }
    }
    std::ranges::stable_sort(groups, {},
                             [](const Group& group) { return group.details.back().size(); });
    for (const Group& group : groups) SolveTogether(group);
    Fold(folded);
    return std::move(solved_);
  }

 private:
  // Tallies that need the same details share one enumeration of the whole world.
  struct Group {
    std::vector<Details> details;
    std::vector<size_t> members;
  };

  // Counting units costs far more than any other fold, so it comes last and gets all that is left.
  void Fold(std::vector<size_t> folded) {
    const auto is_cheap = [&](size_t i) { return question_.tallies[i]->name != "units"; };
    std::stable_partition(folded.begin(), folded.end(), is_cheap);
    for (const size_t i : folded)
      SolveAlone(i, OneZapOdds, question_.tallies[i]->details, !is_cheap(i));
  }

  void SolveAlone(size_t i, decltype(OneZapOdds) method, Details details, bool gets_all = false) {
    const auto solve = [&](BudgetedEnumerator& enumerator) {
      solved_[i] = method(scenario_, *question_.tallies[i], enumerator);
    };
    Attempt(details, solve, gets_all);
  }

  template <typename Method>
  void Attempt(Details details, Method method, bool gets_all = false) {
    const int64_t steps =
        gets_all ? steps_left_ : std::min(steps_left_, question_.budget.exact_per_tally);
    if (steps <= 0 || (question_.interrupt && question_.interrupt())) return;
    BudgetedEnumerator enumerator(details, steps, question_.interrupt);
    method(enumerator);
    steps_left_ -= enumerator.steps_taken();
  }

  void SolveTogether(const Group& group) {
    // More details only make it harder.
    const auto is_easier = [&](const std::vector<Details>& failed) {
      return std::ranges::equal(failed, group.details, [](Details fewer, Details more) {
        return more.With(fewer) == more;
      });
    };
    if (std::ranges::any_of(failures_, is_easier)) return;
    std::vector<const Tally*> tallies;
    tallies.reserve(group.members.size());
    for (const size_t i : group.members) tallies.push_back(question_.tallies[i]);
    std::optional<std::vector<Expectations>> distributions;
    Attempt({}, [&](BudgetedEnumerator& enumerator) {
      distributions = WholeWorldOdds(scenario_, group.details, tallies, enumerator);
    });
    if (!distributions) return failures_.push_back(group.details);
    for (size_t k = 0; k < tallies.size(); ++k) {
      solved_[group.members[k]] = std::move((*distributions)[k]);
    }
  }

  const Scenario& scenario_;
  const OddsQuestion& question_;
  int64_t steps_left_;
  std::vector<std::optional<Expectations>> solved_;
  std::vector<std::vector<Details>> failures_;
};

int64_t StepsPerTrial(const Scenario& scenario, size_t tallies) {
  const World& world = scenario.start;
  int64_t in_piles = 0;
  for (const Pile& pile : world.piles) in_piles += static_cast<int64_t>(pile.items.size());
  const auto held = static_cast<int64_t>(world.hero.pack.size() + world.contents.size() +
                                         world.monster_items.size());
  const auto monsters = static_cast<int64_t>(world.monsters.size());
  int64_t steps = (1 + in_piles + held) * static_cast<int64_t>(4 + tallies) / 8;
  for (const Action& action : scenario.actions) {
    const Wait* const wait = std::get_if<Wait>(&action);
    steps += 4 + in_piles + held + monsters +
             (wait != nullptr ? wait->turns * (1 + monsters) * (1 + held / 16) : 0);
  }
  return std::max<int64_t>(steps, 1);
}

int64_t BatchDrawsPerTrial(const Scenario& scenario, size_t tallies) {
  const World& world = scenario.start;
  int64_t stacks = std::ssize(world.contents);
  for (const Pile& pile : world.piles) {
    for (const Item& item : pile.items) stacks += item.quantity > kLargeStack ? 2 : 1;
  }
  return 2 + std::ssize(scenario.actions) * std::max<int64_t>(stacks, 1) +
         std::ssize(scenario.unknowns.types) + stacks * static_cast<int64_t>(tallies) / 8;
}

int64_t TrialsWithin(int64_t steps, Engine engine, const Scenario& scenario, size_t tallies) {
  if (engine != Engine::kBatch)
    return std::min(steps / StepsPerTrial(scenario, tallies), kMostTrials);
  const int64_t draws = std::min(steps, INT64_MAX / kBatchDrawsPerStep) * kBatchDrawsPerStep;
  return std::min(draws / BatchDrawsPerTrial(scenario, tallies), kMostBatchTrials);
}

// `batches` has only the whole, unless the tally is per stack.
TallyOdds Estimate(const Tally& tally, std::span<const Histogram> batches, uint64_t trials) {
  std::map<int64_t, std::vector<uint64_t>> counts;
  for (size_t batch = 0; batch < batches.size(); ++batch) {
    for (const auto& [value, count] : batches[batch].Bins()) {
      counts.try_emplace(value, batches.size()).first->second[batch] = count;
    }
  }
  const std::vector<uint64_t> sizes(batches.size(), trials / batches.size());
  TallyOdds odds{.sampled = true};
  for (const auto& [value, by_batch] : counts) {
    const uint64_t count = std::accumulate(by_batch.begin(), by_batch.end(), uint64_t{0});
    odds.values.push_back(
        {value, static_cast<double>(count) / static_cast<double>(trials),
         tally.per_stack() ? BatchMeansInterval(by_batch, sizes) : WilsonInterval(count, trials)});
  }
  return odds;
}

// Fills in the tallies at `unsolved`.
absl::Status Sample(const Scenario& scenario, const OddsQuestion& question,
                    std::span<const size_t> unsolved, OddsAnswer& answer) {
  Simulation simulation{.seed = question.seed, .interrupt = question.interrupt};
  for (const size_t i : unsolved) simulation.tallies.push_back(question.tallies[i]);
  const Simulator simulator(scenario, simulation.tallies, Engine::kAuto);
  const int64_t trials_each =
      TrialsWithin(question.budget.sampling, simulator.engine(), scenario, unsolved.size()) /
      kBatches;
  if (trials_each == 0) {
    return LimitError(
        "odds steps",
        absl::StrFormat("past the limit on sampling for odds, which is %d steps: it doesn't cover "
                        "%d trials of this scenario; use Simulate",
                        question.budget.sampling, kBatches));
  }
  simulation.trials = trials_each * kBatches;
  simulation.batch_sizes.assign(kBatches, trials_each);
  absl::StatusOr<Tallies> tallies = simulator.Run(simulation);
  if (!tallies.ok()) return absl::CancelledError("the call was cancelled");
  for (size_t k = 0; k < unsolved.size(); ++k) {
    const Tally& tally = *simulation.tallies[k];
    answer.tallies[unsolved[k]] = Estimate(
        tally,
        tally.per_stack() ? std::span(tallies->by_batch[k]) : std::span(&tallies->histograms[k], 1),
        simulation.trials);
  }
  answer.trials = simulation.trials;
  answer.engine = tallies->engine;
  answer.why_not_batch = std::move(tallies->why_not_batch);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<OddsAnswer> ComputeOdds(const Scenario& scenario, const OddsQuestion& question) {
  const std::vector<std::optional<Expectations>> solved = ExactSolver(scenario, question).Solve();
  OddsAnswer answer{std::vector<TallyOdds>(solved.size())};
  std::vector<size_t> unsolved;
  for (size_t i = 0; i < solved.size(); ++i) {
    if (!solved[i]) {
      unsolved.push_back(i);
      continue;
    }
    for (const auto& [value, expected] : *solved[i]) {
      if (expected > 0) answer.tallies[i].values.push_back({value, expected});
    }
  }
  if (unsolved.empty()) return answer;
  // An interrupted method is no reason to sample.
  if (question.interrupt && question.interrupt())
    return absl::CancelledError("the call was cancelled");
  if (absl::Status status = Sample(scenario, question, unsolved, answer); !status.ok()) {
    return status;
  }
  return answer;
}

}  // namespace polyrules
