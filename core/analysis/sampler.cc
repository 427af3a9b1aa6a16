#include "core/analysis/sampler.h"

#include <algorithm>
#include <variant>

#include "core/rules/apply.h"

namespace polyrules {

Sampler::Sampler(const Scenario& scenario, const Simulation& simulation)
    : scenario_(scenario), simulation_(simulation), histograms_(simulation.tallies.size()) {
  for (const Item& item : scenario.start.hero.pack) {
    if (item.slot != Slot::kNone) uncounted_.push_back(item.id);
  }
  for (const Action& action : scenario.actions) {
    if (const Dip* const dip = std::get_if<Dip>(&action)) {
      counts_pack_ = true;
      std::erase(uncounted_, dip->item);
    }
  }
}

bool Sampler::Run(uint64_t first_trial, uint64_t trials) {
  for (uint64_t i = 0; i < trials; ++i) {
    world_ = scenario_.start;
    Dice dice(simulation_.seed, first_trial + i);
    Play play(world_, dice);
    play.interrupt = &simulation_.interrupt;
    PlayOut(scenario_.actions, play);
    if (play.abandoned) return false;
    Count(play.risen);
  }
  return true;
}

template <typename Visit>
void Sampler::ForEachCountedStack(Visit visit) const {
  if (counts_pack_) {
    for (const Item& item : world_.hero.pack) {
      if (std::ranges::find(uncounted_, item.id) == uncounted_.end()) visit(item);
    }
    return;
  }
  for (const Pile& pile : world_.piles) {
    for (const Item& item : pile.items) visit(item);
  }
}

void Sampler::Count(Risen risen) {
  const Ruleset& ruleset = *world_.ruleset;
  for (size_t i = 0; i < histograms_.size(); ++i) {
    const Tally& tally = *simulation_.tallies[i];
    Histogram& histogram = histograms_[i];
    if (tally.of_stack != nullptr) {
      ForEachCountedStack([&, of_stack = tally.of_stack](const Item& item) {
        if (const int64_t value = of_stack(ruleset, item); value != kNoValue) histogram.Add(value);
      });
    } else if (tally.summed != nullptr) {
      int64_t sum = 0;
      ForEachCountedStack(
          [&, summed = tally.summed](const Item& item) { sum += summed(ruleset, item); });
      histogram.Add(sum);
    } else {
      histogram.Add(tally.of_trial({scenario_.start, world_, risen}));
    }
  }
}

}  // namespace polyrules
