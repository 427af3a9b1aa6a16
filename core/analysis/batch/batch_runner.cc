#include "core/analysis/batch/batch_runner.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/analysis/batch/counter.h"
#include "core/analysis/batch/kernels.h"
#include "core/analysis/batch/pile_lanes.h"
#include "core/rules/item/beam.h"

namespace polyrules {
namespace {

// Stacks drawn between two questions of whether to stop.
constexpr size_t kWorkBetweenChecks = 1 << 20;

size_t DeepestPile(const OutcomeTables& tables) {
  size_t deepest = 0;
  for (const PileTable& pile : tables.piles) deepest = std::max(deepest, pile.cells.size());
  return deepest;
}

// Wide blocks spread the fixed costs, and narrow ones keep a deep pile in the cache.
size_t LanesFor(const OutcomeTables& tables) { return DeepestPile(tables) <= 100 ? 1024 : 256; }

// Piles affect one another only through the range that each beam has left. So it takes them
// nearest first, and puts each through all of the zaps before it turns to the next.
class BatchRunner final : public Runner {
 public:
  BatchRunner(const OutcomeTables& tables, const Simulation& simulation)
      : tables_(tables),
        interrupt_(simulation.interrupt),
        most_lanes_(LanesFor(tables)),
        words_(simulation.seed, most_lanes_),
        pile_(tables, words_, DeepestPile(tables), most_lanes_),
        counter_(tables, simulation.tallies, most_lanes_),
        ranges_(tables.zaps.size(), most_lanes_),
        trials_(1, most_lanes_),
        hit_(1, most_lanes_),
        places_(1, most_lanes_) {}

  uint64_t grain() const override { return most_lanes_; }

  bool Run(uint64_t first_trial, uint64_t trials) override {
    while (trials > 0) {
      // The trials of a block share the high half of their numbers.
      const uint64_t until_carry = (uint64_t{1} << 32) - static_cast<uint32_t>(first_trial);
      const uint64_t size = std::min({trials, until_carry, uint64_t{most_lanes_}});
      if (!RunBlock(first_trial, size)) return false;
      first_trial += size;
      trials -= size;
    }
    return true;
  }

  std::vector<Histogram> TakeCounts() override { return counter_.TakeCounts(); }

 private:
  bool RunBlock(uint64_t first_trial, size_t size) {
    first_low_half_ = static_cast<uint32_t>(first_trial);
    words_.SetHighHalf(first_trial >> 32);
    counter_.StartBlock(size);
    RollRanges(size);
    for (const PileTable& pile : tables_.piles) {
      const std::span<const uint32_t> places = PlacesReached(pile.distance, size);
      if (!places.empty() && !RunPile(pile, places)) return false;
      counter_.CountPile(pile, pile_, places);
    }
    counter_.FinishBlock();
    return true;
  }

  void RollRanges(size_t size) {
    constexpr uint32_t kRanges = kBeamRange.high - kBeamRange.low + 1;
    static_assert(std::has_single_bit(kRanges), "or the remainder below would be biased");
    std::iota(trials_[0], trials_[0] + size, first_low_half_);
    words_.Start(StreamFor(Purpose::kRange, 0, 0), trials_[0], size);
    for (size_t zap = 0; zap < tables_.zaps.size(); ++zap) {
      const uint32_t* const words = words_.Next();
      std::transform(words, words + size, ranges_[zap],
                     [](uint32_t word) { return kBeamRange.low + word % kRanges; });
    }
  }

  // The places in the block of the trials in which any beam reaches a square.
  std::span<const uint32_t> PlacesReached(int distance, size_t size) {
    uint32_t* const reached = hit_[0];
    std::fill_n(reached, size, 0);
    for (size_t zap = 0; zap < tables_.zaps.size(); ++zap) {
      const Direction direction = tables_.zaps[zap];
      const uint32_t* const ranges = ranges_[zap];
      if (!Reaches(direction, kBeamRange.high, distance)) continue;
      for (size_t place = 0; place < size; ++place) {
        reached[place] |= static_cast<int>(ranges[place]) >= distance ? 1 : 0;
      }
    }
    return {places_[0], ListOddLanes(reached, size, places_[0])};
  }

  bool RunPile(const PileTable& pile, std::span<const uint32_t> places) {
    std::ranges::transform(places, trials_[0],
                           [first = first_low_half_](uint32_t place) { return first + place; });
    pile_.Start(pile, trials_[0], places.size());
    for (size_t zap = 0; zap < tables_.zaps.size(); ++zap) {
      if (!Reaches(tables_.zaps[zap], kBeamRange.high, pile.distance)) continue;
      if (ShouldStop(pile.cells.size() * places.size())) return false;
      uint32_t* const ranges = ranges_[zap];
      uint32_t* const hit = tables_.zaps.size() > 1 ? hit_[0] : nullptr;
      for (size_t lane = 0; hit != nullptr && lane < places.size(); ++lane) {
        hit[lane] = static_cast<int>(ranges[places[lane]]) >= pile.distance ? ~0U : 0;
      }
      pile_.Zap(zap, hit);
      ShortenBeams(places, ranges);
      for (const auto& [lane, species] : pile_.risings()) {
        counter_.CountRising(places[lane], zap, species);
      }
    }
    return true;
  }

  void ShortenBeams(std::span<const uint32_t> places, uint32_t* ranges) const {
    const uint32_t* const affected = pile_.affected();
    const auto cost = [&](size_t lane) { return affected[lane] != 0 ? kAffectedPileCost : 0; };
    // Near piles are reached in every trial, and then the loop can be vectorised.
    if (places.back() == places.size() - 1) {
      for (size_t lane = 0; lane < places.size(); ++lane) ranges[lane] -= cost(lane);
    } else {
      for (size_t lane = 0; lane < places.size(); ++lane) ranges[places[lane]] -= cost(lane);
    }
  }

  bool ShouldStop(size_t work) {
    if ((work_ += work) < kWorkBetweenChecks) return false;
    work_ = 0;
    return interrupt_ && interrupt_();
  }

  const OutcomeTables& tables_;
  const Interrupt& interrupt_;
  const size_t most_lanes_;
  WordRows words_;
  PileLanes pile_;
  BatchCounter counter_;
  LaneRows ranges_;  // By zap and place in the block.
  LaneRows trials_;
  LaneRows hit_;
  LaneRows places_;
  uint32_t first_low_half_ = 0;
  size_t work_ = 0;
};

}  // namespace

std::unique_ptr<Runner> MakeBatchRunner(const OutcomeTables& tables, const Simulation& simulation) {
  return std::make_unique<BatchRunner>(tables, simulation);
}

}  // namespace polyrules
