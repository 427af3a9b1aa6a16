#include "core/analysis/batch/batch_runner.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/analysis/batch/kernels.h"
#include "core/analysis/batch/pile_lanes.h"
#include "core/analysis/batch/stack_counter.h"
#include "core/analysis/batch/trial_counter.h"
#include "core/analysis/batch/unknown_lanes.h"
#include "core/rules/item/beam.h"

namespace polyrules {
namespace {

// Stacks drawn between two questions of whether to stop.
constexpr size_t kWorkBetweenChecks = 1 << 20;

size_t DeepestPile(const OutcomeTables& tables) {
  size_t deepest = 0;
  for (const PileTable& pile : tables.piles) deepest = std::max(deepest, pile.stacks.size());
  return deepest;
}

// Wide blocks spread the fixed costs, and narrow ones keep a deep pile in the cache.
size_t LanesFor(const OutcomeTables& tables, uint64_t trials) {
  constexpr size_t kCachedWords = 1 << 16;
  const size_t rows = DeepestPile(tables) + tables.unknowns.variables + tables.zaps.size();
  return std::clamp<size_t>(std::bit_floor(std::min<uint64_t>(kCachedWords / (rows + 1), trials)),
                            256, 2048);
}

// Piles affect one another only through the range that each beam has left. So it takes them
// nearest first, and puts each through all of the zaps before it turns to the next.
class BatchRunner final : public Runner {
 public:
  BatchRunner(const OutcomeTables& tables, const Simulation& simulation)
      : tables_(tables),
        interrupt_(simulation.interrupt),
        tallies_(simulation.tallies.size()),
        most_lanes_(LanesFor(tables, simulation.trials)),
        words_(simulation.seed, most_lanes_),
        unknowns_(tables.unknowns, most_lanes_),
        pile_(tables, unknowns_, words_, DeepestPile(tables), most_lanes_),
        stack_counter_(tables, simulation.tallies),
        trial_counter_(tables, simulation.tallies, most_lanes_),
        ranges_(tables.zaps.size(), most_lanes_),
        trials_(1, most_lanes_),
        spare_(1, most_lanes_),
        hit_(1, most_lanes_),
        places_(1, most_lanes_) {
    std::fill_n(hit_[0], most_lanes_, ~0U);
  }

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

  std::vector<Histogram> TakeCounts() override {
    std::vector<Histogram> histograms(tallies_);
    stack_counter_.Drain(histograms);
    trial_counter_.Drain(histograms);
    return histograms;
  }

 private:
  bool RunBlock(uint64_t first_trial, size_t size) {
    first_low_half_ = static_cast<uint32_t>(first_trial);
    words_.SetHighHalf(first_trial >> 32);
    trial_counter_.StartBlock(size);
    std::iota(trials_[0], trials_[0] + size, first_low_half_);
    unknowns_.Draw(words_, trials_[0], size);
    RollRanges(size);
    charged_ = 0;
    for (size_t index = 0; index < tables_.piles.size(); ++index) {
      const PileTable& pile = tables_.piles[index];
      const std::span<const uint32_t> places = PlacesReached(pile.distance, size);
      if (!places.empty()) {
        StartPile(index, places, /*is_reached=*/true);
        if (!ZapPile(pile, places)) return false;
        Count(index, places, /*is_reached=*/true);
      }
      if (pile.is_known) {
        stack_counter_.AddUnreached(index, size - places.size());
      } else if (places.size() < size) {
        const std::span<const uint32_t> others = OtherPlaces(places, size);
        StartPile(index, others, /*is_reached=*/false);
        Count(index, others, /*is_reached=*/false);
      }
      if (pile.distance > 0) charged_ += kAffectedPileCost;
    }
    trial_counter_.FinishBlock();
    return true;
  }

  void RollRanges(size_t size) {
    constexpr uint32_t kRanges = kBeamRange.high - kBeamRange.low + 1;
    static_assert(std::has_single_bit(kRanges), "or the remainder below would be biased");
    words_.Start(StreamFor(Purpose::kRange, 0, 0), trials_[0], size);
    for (size_t zap = 0; zap < tables_.zaps.size(); ++zap) {
      const uint32_t* const words = words_.Next();
      std::transform(words, words + size, ranges_[zap],
                     [](uint32_t word) { return kBeamRange.low + word % kRanges; });
    }
  }

  // The places in the block of the trials in which any beam reaches a square.
  std::span<const uint32_t> PlacesReached(int distance, size_t size) {
    const uint32_t* longest = nullptr;
    for (size_t zap = 0; zap < tables_.zaps.size(); ++zap) {
      if (!Reaches(tables_.zaps[zap], kBeamRange.high, distance)) continue;
      if (longest != nullptr) {
        std::transform(longest, longest + size, ranges_[zap], spare_[0],
                       [](uint32_t one, uint32_t other) { return std::max(one, other); });
      }
      longest = longest == nullptr ? ranges_[zap] : spare_[0];
    }
    return {places_[0], longest == nullptr
                            ? 0
                            : ListLanesAtLeast(distance + charged_, longest, size, places_[0])};
  }

  // They take the place of `places`.
  std::span<const uint32_t> OtherPlaces(std::span<const uint32_t> places, size_t size) {
    uint32_t* const is_other = spare_[0];
    std::fill_n(is_other, size, 1);
    for (const uint32_t place : places) is_other[place] = 0;
    return {places_[0], ListLanesWith(1, true, is_other, size, places_[0])};
  }

  void StartPile(size_t pile, std::span<const uint32_t> places, bool is_reached) {
    std::ranges::transform(places, trials_[0],
                           [first = first_low_half_](uint32_t place) { return first + place; });
    pile_.Start(pile, places, trials_[0], is_reached);
  }

  bool ZapPile(const PileTable& pile, std::span<const uint32_t> places) {
    for (size_t zap = 0; zap < tables_.zaps.size(); ++zap) {
      if (!Reaches(tables_.zaps[zap], kBeamRange.high, pile.distance)) continue;
      if (ShouldStop(pile.stacks.size() * places.size())) return false;
      uint32_t* const ranges = ranges_[zap];
      uint32_t* const hit = hit_[0];
      if (tables_.zaps.size() > 1) {
        GatherLanes(ranges, places.data(), places.size(), hit);
        std::transform(hit, hit + places.size(), hit,
                       [distance = pile.distance + charged_](uint32_t range) {
                         return static_cast<int>(range) >= distance ? ~0U : 0;
                       });
      }
      for (const auto& [lane, species] : pile_.Zap(zap, hit)) {
        trial_counter_.AddRising(places[lane], zap, species);
      }
      if (&pile != &tables_.piles.back()) RefundUnaffected(places, ranges);
    }
    return true;
  }

  // Most piles are affected, so every beam is charged for each, and the others get that back. One
  // that didn't get here has run out either way.
  void RefundUnaffected(std::span<const uint32_t> places, uint32_t* ranges) {
    const size_t count =
        ListLanesWith(tables_.packing.affected(), false, pile_.marks(), places.size(), spare_[0]);
    for (const uint32_t lane : std::span(spare_[0], count))
      ranges[places[lane]] += kAffectedPileCost;
  }

  void Count(size_t pile, std::span<const uint32_t> places, bool is_reached) {
    stack_counter_.Add(pile, pile_, places.size(), is_reached);
    trial_counter_.AddPile(pile, pile_, places, is_reached);
  }

  bool ShouldStop(size_t work) {
    if ((work_ += work) < kWorkBetweenChecks) return false;
    work_ = 0;
    return interrupt_ && interrupt_();
  }

  const OutcomeTables& tables_;
  const Interrupt& interrupt_;
  const size_t tallies_;
  const size_t most_lanes_;
  WordRows words_;
  UnknownLanes unknowns_;
  PileLanes pile_;
  StackCounter stack_counter_;
  TrialCounter trial_counter_;
  LaneRows ranges_;  // By zap and place in the block.
  LaneRows trials_;
  LaneRows spare_;
  LaneRows hit_;  // With one zap, always all ones.
  LaneRows places_;
  uint32_t first_low_half_ = 0;
  int charged_ = 0;  // To every beam, and not taken off `ranges_`.
  size_t work_ = 0;
};

}  // namespace

absl::StatusOr<OutcomeTables> BuildTablesFor(const Scenario& scenario,
                                             std::span<const Tally* const> tallies) {
  PropertiesRead read{.blessing = false};
  const Tally* uncounted = nullptr;
  const auto note = [&](const Tally* tally) {
    if (uncounted == nullptr && !tally->batch_can_count()) uncounted = tally;
    read.blessing |= tally->kind == ValueKind::kBuc;
  };
  for (const Tally* const tally : tallies) {
    read.details = read.details.With(tally->details);
    if (tally->goal == nullptr) {
      note(tally);
      continue;
    }
    for (const WantedItems& wanted : tally->goal->items) read.blessing |= wanted.buc.has_value();
    for (const WantedValue& wanted : tally->goal->values) note(wanted.tally);
  }
  if (uncounted == nullptr) return BuildOutcomeTables(scenario, read);
  // What the scenario does is the more telling reason.
  if (absl::Status covered = CheckBatchCovers(scenario); !covered.ok()) return covered;
  return absl::FailedPreconditionError("the batch engine can't count " + uncounted->name);
}

std::unique_ptr<Runner> MakeBatchRunner(const OutcomeTables& tables, const Simulation& simulation) {
  return std::make_unique<BatchRunner>(tables, simulation);
}

}  // namespace polyrules
