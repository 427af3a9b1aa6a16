#include "core/analysis/sampler.h"

#include <algorithm>

#include "core/analysis/draw_unknowns.h"
#include "core/rules/apply.h"
#include "core/rules/item/attributes.h"

namespace polyrules {
namespace {

// Leaving out what is rolled aside changes nothing else, so a trial is still the one that Apply
// plays.
Details DetailsToRoll(const Scenario& scenario, const Simulation& simulation) {
  const auto reads_any = [](const Tally* tally) { return tally->details.HasAny(kFreshAttributes); };
  return std::ranges::all_of(scenario.actions, IsAny<ZapPiles>) &&
                 std::ranges::none_of(simulation.tallies, reads_any)
             ? Details::All().Without(kFreshAttributes)
             : Details::All();
}

}  // namespace

Sampler::Sampler(const Scenario& scenario, const Simulation& simulation)
    : scenario_(scenario),
      simulation_(simulation),
      counted_(scenario),
      details_(DetailsToRoll(scenario, simulation)),
      compares_(std::ranges::any_of(simulation.tallies, &Tally::compares)),
      listens_(std::ranges::any_of(simulation.tallies, &Tally::listens)),
      histograms_(simulation.tallies.size()) {}

bool Sampler::Run(uint64_t first_trial, uint64_t trials) {
  for (uint64_t i = 0; i < trials; ++i) {
    Dice dice(simulation_.seed, first_trial + i, /*stream=*/0, details_);
    dice.SkipTo(0);  // So its first words are made while the world is copied.
    // Assigning over piles of chance sizes would be mispredicted.
    for (Pile& pile : world_.piles) pile.items.clear();
    world_ = scenario_.start;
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
    const Tally& tally = *simulation_.tallies[i];
    if (!tally.per_stack()) {
      histograms_[i].Add(ValueOfTrial(tally, end));
      continue;
    }
    ForEachCountedRun(end, [&](std::span<const Item> items) {
      tally.count_stacks(*world_.ruleset, items, histograms_[i]);
    });
  }
}

}  // namespace polyrules
