#include "core/analysis/advice/pet_policy.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <optional>
#include <utility>

#include "core/analysis/draw_unknowns.h"
#include "core/rules/apply.h"

namespace polyrules {

PetValues PetValues::ByDifficulty(const Ruleset& ruleset) {
  PetValues values;
  for (const Species& species : ruleset.species) values.by_species.push_back(species.difficulty);
  return values;
}

absl::StatusOr<PetPolicy> PetPolicy::Solve(const World& start, Source source, PetValues values,
                                           int tries, const StepBudget& budget) {
  // A gain this small, beside the terms that make it up, is rounding.
  constexpr double kTie = 1e-12;
  absl::StatusOr<PetChain> chain = PetChain::Explore(start, source, budget);
  if (!chain.ok()) return chain.status();
  PetPolicy policy;
  policy.chain_ = std::make_shared<const PetChain>(*std::move(chain));
  policy.values_ = std::move(values);
  policy.source_ = source;

  const std::span<const PetChain::State> states = policy.chain().states();
  std::vector<double> kept;
  for (const PetChain::State& state : states) kept.push_back(policy.values_.Of(state.pet));
  policy.by_tries_left_ = {kept};
  while (policy.tries() < tries) {
    if (budget.interrupt && budget.interrupt())
      return absl::CancelledError("the call was cancelled");
    const std::vector<double>& later = policy.by_tries_left_.back();
    std::vector<double> best = kept;
    for (size_t i = 0; i < states.size(); ++i) {
      double changed = 0;
      double scale = 0;
      for (const PetChain::Step& step : states[i].steps) {
        changed += step.chance * later[step.to];
        scale += step.chance * std::abs(later[step.to]);
      }
      if (changed > kept[i] + kTie * scale) best[i] = changed;
    }
    policy.by_tries_left_.push_back(std::move(best));
  }
  return policy;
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

std::vector<double> PetPolicy::Ends() const {
  const std::span<const PetChain::State> states = chain_->states();
  std::vector<double> now(states.size());
  now[PetChain::kStart] = 1;
  for (int tries_left = tries(); tries_left > 0; --tries_left) {
    std::vector<double> next(states.size());
    for (uint32_t i = 0; i < states.size(); ++i) {
      if (!ShouldChange(i, tries_left)) {
        next[i] += now[i];
      } else if (now[i] > 0) {
        for (const PetChain::Step& step : states[i].steps) next[step.to] += now[i] * step.chance;
      }
    }
    now = std::move(next);
  }
  return now;
}

PetOutlook OutlookInChain(const PetPolicy& policy) {
  return {{policy.Value(PetChain::kStart, policy.tries())}, {policy.Ends()[PetChain::kLost]}};
}

absl::StatusOr<PetOutlook> SampleOutlook(const PetPolicy& policy, const Scenario& scenario,
                                         uint64_t seed, const StepBudget& budget) {
  constexpr int64_t kFewestTrials = 100;
  constexpr int64_t kMostTrials = 200'000;
  constexpr double kZ95 = 1.959964;
  const World& start = scenario.start;
  size_t bulk = start.hero.pack.size() + start.contents.size() + start.monsters.size() +
                start.monster_items.size();
  for (const Pile& pile : start.piles) bulk += 1 + pile.items.size();
  const int64_t trials =
      std::min(kMostTrials, budget.steps / (static_cast<int64_t>(4 + bulk) * (1 + policy.tries())));
  if (trials < kFewestTrials) return budget.Failure("trials of a pet's rule");

  const Action action = PolymorphMonster{policy.source()};
  World world;
  uint64_t losses = 0;
  double mean = 0;
  double squares = 0;  // Of the deviations from the mean, by Welford's method.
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
    losses += IsStillPet(pet) ? 0 : 1;
    const double value = policy.values().Of(pet);
    const double deviation = value - mean;
    mean += deviation / static_cast<double>(trial + 1);
    squares += deviation * (value - mean);
  }
  const auto count = static_cast<double>(trials);
  const double margin = kZ95 * std::sqrt(squares / (count - 1) / count);
  return PetOutlook{{mean, Interval{mean - margin, mean + margin}},
                    {static_cast<double>(losses) / count, WilsonInterval(losses, trials)},
                    static_cast<uint64_t>(trials)};
}

}  // namespace polyrules
