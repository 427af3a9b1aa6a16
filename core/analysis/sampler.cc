#include "core/analysis/sampler.h"

#include "core/analysis/draw_unknowns.h"
#include "core/rules/apply.h"

namespace polyrules {

Sampler::Sampler(const Scenario& scenario, const Simulation& simulation)
    : scenario_(scenario),
      simulation_(simulation),
      counted_(scenario),
      compares_(std::ranges::any_of(simulation.tallies, &Tally::compares)),
      listens_(std::ranges::any_of(simulation.tallies, &Tally::listens)),
      histograms_(simulation.tallies.size()) {}

bool Sampler::Run(uint64_t first_trial, uint64_t trials) {
  for (uint64_t i = 0; i < trials; ++i) {
    world_ = scenario_.start;
    Dice dice(simulation_.seed, first_trial + i);
    DrawUnknowns(scenario_.unknowns, world_, dice);
    Play play(world_, dice, listens_ ? &log_ : nullptr);
    play.interrupt = &simulation_.interrupt;
    if (compares_ || listens_) {
      Begin(play);
      drawn_start_ = world_;
      log_.events.clear();
    }
    PlayOut(scenario_.actions, play);
    if (play.abandoned) return false;
    Count(play.risen);
  }
  return true;
}

void Sampler::Count(Risen risen) {
  const Outcome end{scenario_.start, world_, risen, &counted_, &drawn_start_, log_.events};
  for (size_t i = 0; i < histograms_.size(); ++i) {
    ForEachValue(*simulation_.tallies[i], end,
                 [&histogram = histograms_[i]](int64_t value) { histogram.Add(value); });
  }
}

}  // namespace polyrules
