#include "core/analysis/advice/pet_policy.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <optional>
#include <utility>

#include "core/analysis/advice/pet_gear.h"
#include "core/analysis/draw_unknowns.h"
#include "core/rules/apply.h"

namespace polyrules {
namespace {

// By Welford's method.
struct RunningMean {
  void Add(double value) {
    const double deviation = value - mean;
    mean += deviation / static_cast<double>(++count);
    squares += deviation * (value - mean);
  }
  Figure ToFigure() const { return SampledMean(mean, squares, count); }

  uint64_t count = 0;
  double mean = 0;
  double squares = 0;  // Of the deviations from the mean.
};

// Adds up how plays of a policy end.
class OutlookCounts {
 public:
  explicit OutlookCounts(const PetPolicy& policy)
      : policy_(policy), destroyed_(policy.chain().gear().size()), dropped_(destroyed_.size()) {}

  void Add(const World& end) {
    losses_ += IsStillPet(end.monsters[0]) ? 0 : 1;
    value_.Add(policy_.values().Of(end.monsters[0]));
    double cost = 0;
    for (size_t i = 0; i < destroyed_.size(); ++i) {
      const ItemId id = policy_.chain().gear()[i];
      const Fate fate = FateOfGear(id, end);
      if (fate == Fate::kDropped) ++dropped_[i];
      if (fate != Fate::kDestroyed) continue;
      ++destroyed_[i];
      cost += policy_.values().OfGear(id);
    }
    gear_cost_.Add(cost);
  }

  PetOutlook Outlook() const {
    const uint64_t trials = value_.count;
    const auto share = [trials](uint64_t count) {
      return Figure{static_cast<double>(count) / static_cast<double>(trials),
                    WilsonInterval(count, trials)};
    };
    PetOutlook outlook{value_.ToFigure(), share(losses_), trials, gear_cost_.ToFigure()};
    for (size_t i = 0; i < destroyed_.size(); ++i)
      outlook.gear.push_back({share(destroyed_[i]), share(dropped_[i])});
    return outlook;
  }

 private:
  const PetPolicy& policy_;
  RunningMean value_;
  RunningMean gear_cost_;
  uint64_t losses_ = 0;
  std::vector<uint64_t> destroyed_;
  std::vector<uint64_t> dropped_;
};

}  // namespace

PetValues PetValues::ByDifficulty(const Ruleset& ruleset) {
  PetValues values;
  for (const Species& species : ruleset.species) values.by_species.push_back(species.difficulty);
  return values;
}

double PetValues::OfGear(ItemId id) const {
  const auto piece = std::ranges::find(gear, id, &std::pair<ItemId, double>::first);
  return piece == gear.end() ? 0 : piece->second;
}

absl::StatusOr<PetPolicy> PetPolicy::Solve(const World& start, Source source, PetValues values,
                                           int tries, const StepBudget& budget, Approach approach) {
  absl::StatusOr<PetChain> chain = PetChain::Explore(start, source, budget, approach);
  if (!chain.ok()) return chain.status();
  PetPolicy policy;
  policy.chain_ = std::make_shared<const PetChain>(*std::move(chain));
  policy.values_ = std::move(values);
  policy.source_ = source;

  const std::span<const ItemId> gear = policy.chain().gear();
  std::vector<double> kept;
  std::vector<double> costs_of_try;
  for (const PetChain::State& state : policy.chain().states()) {
    kept.push_back(policy.values_.Of(state.pet));
    double& cost = costs_of_try.emplace_back();
    for (size_t i = 0; i < gear.size(); ++i)
      cost += state.losses[i].destroyed * policy.values_.OfGear(gear[i]);
  }
  policy.by_tries_left_ = {kept};
  policy.gear_costs_ = {std::vector<double>(kept.size())};
  while (policy.tries() < tries) {
    if (budget.interrupt && budget.interrupt())
      return absl::CancelledError("the call was cancelled");
    policy.AddTry(costs_of_try);
  }
  return policy;
}

void PetPolicy::AddTry(std::span<const double> costs_of_try) {
  // A gain this small, beside the terms that make it up, is rounding.
  constexpr double kTie = 1e-12;
  const std::span<const PetChain::State> states = chain_->states();
  const std::vector<double>& later = by_tries_left_.back();
  std::vector<double> best = by_tries_left_.front();
  std::vector<double> costs(states.size());
  for (size_t i = 0; i < states.size(); ++i) {
    double changed = -costs_of_try[i];
    double scale = costs_of_try[i];
    double cost = costs_of_try[i];
    for (const PetChain::Step& step : states[i].steps) {
      changed += step.chance * later[step.to];
      scale += step.chance * std::abs(later[step.to]);
      cost += step.chance * gear_costs_.back()[step.to];
    }
    if (changed > best[i] + kTie * scale) {
      best[i] = changed;
      costs[i] = cost;
    }
  }
  by_tries_left_.push_back(std::move(best));
  gear_costs_.push_back(std::move(costs));
}

bool PetPolicy::ShouldChange(const Monster& pet, int tries_left,
                             std::span<const Item> belongings) const {
  return Value(pet, tries_left, belongings) > values_.Of(pet);
}

double PetPolicy::Value(const Monster& pet, int tries_left,
                        std::span<const Item> belongings) const {
  assert(tries_left >= 0 && tries_left <= tries());
  const std::optional<uint32_t> state = chain_->Find(pet, belongings);
  return state ? Value(*state, tries_left) : values_.Of(pet);
}

PetPolicy::Course PetPolicy::Follow() const {
  const std::span<const PetChain::State> states = chain_->states();
  std::vector<double> now(states.size());
  now[PetChain::kStart] = 1;
  std::vector<PetChain::GearLoss> losses(chain_->gear().size());
  for (int tries_left = tries(); tries_left > 0; --tries_left) {
    std::vector<double> next(states.size());
    for (uint32_t i = 0; i < states.size(); ++i) {
      if (!ShouldChange(i, tries_left)) {
        next[i] += now[i];
      } else if (now[i] > 0) {
        for (const PetChain::Step& step : states[i].steps) next[step.to] += now[i] * step.chance;
        for (size_t piece = 0; piece < losses.size(); ++piece) {
          losses[piece].destroyed += now[i] * states[i].losses[piece].destroyed;
          losses[piece].dropped += now[i] * states[i].losses[piece].dropped;
        }
      }
    }
    now = std::move(next);
  }
  return {std::move(now), std::move(losses)};
}

PetOutlook OutlookInChain(const PetPolicy& policy) {
  const double cost = policy.GearCost(PetChain::kStart, policy.tries());
  const PetPolicy::Course course = policy.Follow();
  PetOutlook outlook{.value = {policy.Value(PetChain::kStart, policy.tries()) + cost},
                     .loss = {course.ends[PetChain::kLost]},
                     .gear_cost = {cost}};
  for (const PetChain::GearLoss& loss : course.losses)
    outlook.gear.push_back({{std::min(loss.destroyed, 1.0)}, {std::min(loss.dropped, 1.0)}});
  return outlook;
}

absl::StatusOr<PetOutlook> SampleOutlook(const PetPolicy& policy, const Scenario& scenario,
                                         uint64_t seed, const StepBudget& budget) {
  constexpr int64_t kFewestTrials = 100;
  constexpr int64_t kMostTrials = 200'000;
  const World& start = scenario.start;
  size_t bulk = start.hero.pack.size() + start.contents.size() + start.monsters.size() +
                start.monster_items.size();
  for (const Pile& pile : start.piles) bulk += 1 + pile.items.size();
  const int64_t trials =
      std::min(kMostTrials, budget.steps / (static_cast<int64_t>(4 + bulk) * (1 + policy.tries())));
  if (trials < kFewestTrials) return budget.Failure("trials of a pet's rule");

  const Action action = PolymorphMonster{policy.source()};
  World world;
  OutlookCounts counts(policy);
  for (int64_t trial = 0; trial < trials; ++trial) {
    if (trial % 16 == 0 && budget.interrupt && budget.interrupt())
      return absl::CancelledError("the call was cancelled");
    world = start;
    Dice dice(seed, trial);
    DrawUnknowns(scenario.unknowns, world, dice);
    Play play(world, dice);
    const Monster& pet = world.monsters[0];
    for (int left = policy.tries(); policy.ShouldChange(pet, left, world.monster_items); --left)
      Apply(action, play);
    counts.Add(world);
  }
  return counts.Outlook();
}

}  // namespace polyrules
