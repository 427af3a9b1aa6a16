#include "core/analysis/batch/golem_raiser.h"

#include <algorithm>
#include <numeric>

#include "core/analysis/batch/kernels.h"
#include "core/chance/alias.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/piling.h"

namespace polyrules {

GolemRaiser::GolemRaiser(const OutcomeTables& tables, WordRows& words, size_t most_stacks,
                         size_t most_lanes)
    : tables_(tables),
      words_(words),
      lanes_(1, most_lanes),
      trials_(1, most_lanes),
      stacks_(most_stacks, most_lanes / 2),
      seeds_(1, most_lanes),
      units_(1, most_lanes),
      tastes_(1, most_lanes),
      appetites_(1, most_lanes),
      consumed_(1, most_lanes) {
  risings_.reserve(most_lanes);
}

std::span<const GolemRaiser::Rising> GolemRaiser::Raise(const PileTable& pile, uint32_t stream,
                                                        std::span<const uint32_t> trials,
                                                        const uint32_t* marks, LaneRows& stacks) {
  risings_.clear();
  size_t lanes = ListLanesWith(tables_.packing.seeded(), true, marks, trials.size(), lanes_[0]);
  if (lanes == 0) return {};
  const bool is_gathered = lanes < trials.size() / 2;
  if (is_gathered) {
    GatherLanes(trials.data(), lanes_[0], lanes, trials_[0]);
  } else {
    lanes = trials.size();
    std::iota(lanes_[0], lanes_[0] + lanes, 0);
  }
  const LaneRows& rows = is_gathered ? stacks_ : stacks;
  std::fill_n(seeds_[0], lanes, kGone);
  std::fill_n(units_[0], lanes, 0);
  for (size_t stack = 0; stack < pile.stacks.size(); ++stack) {
    if (is_gathered) GatherLanes(stacks[stack], lanes_[0], lanes, stacks_[stack]);
    FindSeeds(tables_.packing, rows[stack], lanes, seeds_[0], units_[0]);
  }

  words_.Start(stream, is_gathered ? trials_[0] : trials.data(), lanes);
  RollRisers(pile, rows, lanes);
  const GolemLanes golems{lanes, tastes_[0], appetites_[0], lanes_[0]};
  for (size_t stack = 0; stack < pile.stacks.size(); ++stack) {
    const size_t count = FeedGolems(tables_, golems, pile.stacks[stack].kinds, rows[stack],
                                    words_.Next(), consumed_[0]);
    for (const uint32_t lane : std::span(consumed_[0], count)) stacks[stack][lane] = kGone;
  }
  return risings_;
}

void GolemRaiser::RollRisers(const PileTable& pile, const LaneRows& stacks, size_t lanes) {
  const uint32_t* const words = words_.Next();
  for (size_t lane = 0; lane < lanes; ++lane) {
    const PackedStack seed = seeds_[0][lane];
    appetites_[0][lane] = 0;
    if ((seed & tables_.packing.seeded()) == 0 || units_[0][lane] < kFewestUnitsForGolem) continue;
    const size_t material = Index(tables_.KindOf(seed).material);
    const RiserTable& table = tables_.risers[material][HasBoulder(pile, stacks, lane) ? 1 : 0];
    const auto [species, appetite] =
        table.outcomes[DrawFromAliasRow(table.alias.data(), table.alias.size() - 1, words[lane])];
    tastes_[0][lane] = material;
    appetites_[0][lane] = appetite;
    if (species != SpeciesId::kNone) risings_.push_back({lanes_[0][lane], species});
  }
}

bool GolemRaiser::HasBoulder(const PileTable& pile, const LaneRows& stacks, size_t lane) const {
  for (size_t stack = 0; pile.may_have_boulders && stack < pile.stacks.size(); ++stack) {
    if (BoulderTest(*tables_.ruleset)(tables_.KindOf(stacks[stack][lane]))) return true;
  }
  return false;
}

}  // namespace polyrules
