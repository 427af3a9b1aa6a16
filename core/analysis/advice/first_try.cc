#include "core/analysis/advice/first_try.h"

#include <algorithm>

#include "core/analysis/advice/pet_gear.h"
#include "core/analysis/advice/risk.h"

namespace polyrules {

absl::StatusOr<FirstTry> AssessFirstTry(const PetChain& chain, const Scenario& scenario,
                                        OddsQuestion question) {
  FirstTry first{.gear = std::vector<PetOutlook::Gear>(chain.gear().size())};
  const PetChain::State& start = chain.states()[PetChain::kStart];
  if (start.is_stranded) return first;
  // The odds would have to sample where the chain has no need, as over many unknown blessings.
  const bool chain_knows = IsChainExact(scenario, 1);
  std::vector<Tally> fates;
  fates.reserve(chain.gear().size());
  question.tallies = {FindTally("monster.alive")};
  for (size_t i = 0; i < chain.gear().size(); ++i) {
    first.gear[i] = {{std::min(start.losses[i].destroyed, 1.0)},
                     {std::min(start.losses[i].dropped, 1.0)}};
    if (chain_knows) continue;
    const ItemId id = chain.gear()[i];
    fates.push_back({.of_trial = [id](const Outcome& end) {
      return static_cast<int64_t>(FateOfGear(id, end.world));
    }});
    question.tallies.push_back(&fates.back());
  }
  const absl::StatusOr<OddsAnswer> answer = ComputeOdds(scenario, question);
  if (!answer.ok()) return answer.status();
  first.trials = answer->trials;
  first.death = ChanceOf(answer->tallies[0], first.trials, 0, 0);
  for (size_t i = 0; i < fates.size(); ++i) {
    const auto chance = [&](Fate fate) {
      const auto value = static_cast<int64_t>(fate);
      return ChanceOf(answer->tallies[i + 1], first.trials, value, value);
    };
    first.gear[i] = {chance(Fate::kDestroyed), chance(Fate::kDropped)};
  }
  return first;
}

}  // namespace polyrules
