#include "core/analysis/odds/one_zap.h"

#include <algorithm>
#include <variant>

#include "core/analysis/goal.h"
#include "core/analysis/odds/impressions.h"
#include "core/analysis/odds/square.h"
#include "core/rules/item/beam.h"
#include "core/rules/item/piling.h"

namespace polyrules {
namespace {

// A pile changes nothing about the hero but the conduct.
bool IsOfHero(const Tally& tally) { return tally.subject == Subject::kHero; }

// Spilled contents land under the boulders that end up on top, which a fold can't foresee.
bool MaySpillOnBoulders(const World& world) {
  const auto is_stone = [&](const Item& item) {
    return (*world.ruleset)[item.type].Is(ObjectClass::kLargeStone);
  };
  return std::ranges::any_of(world.piles, [&](const Pile& pile) {
    return CanSpill(*world.ruleset, pile) && (std::ranges::any_of(pile.items, is_stone) ||
                                              std::ranges::any_of(world.monster_items, is_stone));
  });
}

// Of what a kill costs, the fold follows only Luck and the record, of a hero whose side is known.
bool HasUnfoldedBlame(const World& world, const Tally& tally) {
  const auto victims = std::ranges::count_if(world.monsters, &Monster::IsInTheWay);
  const bool sins_matter =
      victims > 1 && world.ruleset->hero.has_sins && tally.name == "hero.alignment_record";
  return victims > 0 &&
         (AwaitsHelmAlignment(world) || sins_matter || tally.name == "hero.intrinsic.telepathy");
}

bool IsOfItemsAlone(const Goal* goal) {
  return goal != nullptr && goal->values.empty() && Progress(*goal).Complete();
}

StackMeasure MeasureOf(const Tally& tally, const Ruleset& ruleset) {
  if (tally.goal != nullptr) {
    const Progress progress(*tally.goal);
    return {
        .value = [progress, &ruleset](const Item& item) { return progress.Of(ruleset, item); },
        .combine = [progress](int64_t one, int64_t other) { return progress.Combine(one, other); }};
  }
  const auto value = tally.per_stack() ? tally.of_stack : tally.summed;
  if (value == nullptr) return {};
  return {[value, &ruleset](const Item& item) { return value(ruleset, item); }, tally.per_stack()};
}

// What a pile adds to the line's result, where it wasn't affected and where it was.
std::array<Expectations, 2> Contribution(const PileOdds& odds, const Tally& tally) {
  std::array<Expectations, 2> parts;
  for (const int affected : {0, 1}) {
    odds.combined[affected].ForEach([&](int64_t value, double probability) {
      parts[affected][IsOfHero(tally) ? affected : value] += probability;
    });
  }
  if (tally.fact != Fact::kGolem && tally.fact != Fact::kGolems) return parts;
  for (const auto& [species, probability] : odds.risen) {
    if (species == SpeciesId::kNone) continue;
    parts[1][0] -= probability;
    parts[1][tally.fact == Fact::kGolem ? static_cast<int64_t>(Index(species)) : 1] += probability;
  }
  return parts;
}

// What the squares so far mean to those beyond them.
struct BeamState {
  int range = 0;
  int luck = 0;
  int alignment_record = 0;

  auto operator<=>(const BeamState&) const =
      default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// The squares so far: for each way in which the beam may leave them, the pmf of their result.
class BeamFold {
 public:
  BeamFold(const ZapPiles& zap, const Tally& tally, World& world, BudgetedEnumerator& enumerator)
      : zap_(zap),
        tally_(tally),
        world_(world),
        measure_(MeasureOf(tally, *world.ruleset)),
        combine_(measure_.combine),
        enumerator_(enumerator) {
    if (tally.fact == Fact::kGolem || IsOfHero(tally)) {
      combine_ = [](int64_t first, int64_t later) { return first != 0 ? first : later; };
    }
    for (int range = kBeamRange.low; range <= kBeamRange.high; ++range) {
      states_[{range, world.hero.luck, world.hero.alignment_record}].Add(
          Pmf::Certain(0), 0, 1.0 / (kBeamRange.high - kBeamRange.low + 1), {}, enumerator);
    }
  }

  bool AddSquare(const Pile& pile, std::span<const OwnUnknowns> unknowns) {
    // States that differ only in a range that reaches, or in one that doesn't, share their folds.
    std::map<BeamState, std::vector<int>> ranges;
    for (const auto& [state, pmf] : states_) {
      const bool reaches = zap_.direction == Direction::kLine
                               ? Reaches(zap_.direction, state.range, pile.distance)
                               : pile.distance == 0;
      ranges[{reaches ? 1 : 0, state.luck, state.alignment_record}].push_back(state.range);
    }
    std::map<BeamState, Pmf> next;
    for (const auto& [kind, its_ranges] : ranges) {
      SetHero(kind);
      const std::optional<SquareOdds> square =
          kind.range > 0
              ? CasesOfHit(world_, pile, unknowns, zap_, tally_, enumerator_)
              : SquareOdds{{{1, 0, kind.luck, kind.alignment_record, Spared(pile, unknowns)}}};
      if (!square) return false;
      for (const int range : its_ranges) {
        const double reached = states_.at({range, kind.luck, kind.alignment_record}).Mass();
        for (const auto& [value, probability] : square->first_monster)
          of_monster_[value] += reached * probability;
      }
      for (const SquareCase& one : square->cases) {
        if (!AddCase(one, kind, its_ranges, next)) return false;
      }
    }
    states_ = std::move(next);
    return enumerator_.Charge(0);
  }

  // Adds the result, as a part of the whole with this weight.
  void Finish(const Scenario& scenario, double weight, Expectations& whole) {
    for (const auto& [value, expected] : per_stack_) {
      if (value != kNoValue) whole[value] += weight * expected;
    }
    if (tally_.per_stack()) return;
    if (tally_.subject == Subject::kMonster) {
      double spared = 1;
      for (const auto& [value, probability] : of_monster_) {
        whole[value] += weight * probability;
        spared -= probability;
      }
      constexpr double kRoundingError = 1e-12;
      if (spared > kRoundingError)
        whole[tally_.of_trial({scenario.start, world_, {}})] += weight * spared;
      return;
    }
    for (const auto& [state, pmf] : states_) {
      SetHero(state);
      pmf.ForEach([&](int64_t result, double probability) {
        whole[ValueOf(result, scenario, world_)] += weight * probability;
      });
    }
  }

 private:
  void SetHero(const BeamState& state) {
    world_.hero.luck = state.luck;
    world_.hero.alignment_record = state.alignment_record;
  }

  bool AddCase(const SquareCase& one, const BeamState& kind, std::span<const int> ranges,
               std::map<BeamState, Pmf>& next) {
    SetHero({0, one.luck, one.alignment_record});
    std::optional<PileOdds> odds = FoldPile(world_, one.stacks, measure_, enumerator_);
    if (!odds) return false;
    if (one.occupied) odds->risen.clear();
    const std::array<Expectations, 2> parts = Contribution(*odds, tally_);
    for (const int range : ranges) {
      const Pmf& pmf = states_.at({range, kind.luck, kind.alignment_record});
      const double reached = pmf.Mass() * one.probability;
      for (const auto& [value, expected] : odds->per_stack) per_stack_[value] += reached * expected;
      for (const int affected : {0, 1}) {
        const BeamState after{range - one.cost - affected * kAffectedPileCost, one.luck,
                              one.alignment_record};
        for (const auto& [value, probability] : parts[affected]) {
          next[after].Add(pmf, value, probability * one.probability, combine_, enumerator_);
        }
      }
    }
    return true;
  }

  int64_t ValueOf(int64_t result, const Scenario& scenario, World& world) const {
    if (tally_.goal != nullptr) return result == Progress(*tally_.goal).Complete() ? 1 : 0;
    if (tally_.fact == Fact::kGolem) {
      return GolemValue(*world.ruleset, static_cast<SpeciesId>(result));
    }
    if (!IsOfHero(tally_)) return result;
    world.polypileless = scenario.start.polypileless && result == 0;
    return tally_.of_trial({scenario.start, world, {}});
  }

  const ZapPiles& zap_;
  const Tally& tally_;
  World& world_;
  StackMeasure measure_;
  Pmf::Combine combine_;
  BudgetedEnumerator& enumerator_;
  std::map<BeamState, Pmf> states_;
  Expectations of_monster_;  // Where the beam got to it.
  Expectations per_stack_;
};

}  // namespace

bool IsOneZap(const Scenario& scenario, const Tally& tally) {
  const World& start = scenario.start;
  const bool hero_is_settled =
      scenario.unknowns.types.empty() && (start.polyinit == SpeciesId::kNone || start.hero.form);
  const bool is_covered = tally.per_stack() || tally.batch_can_count() ||
                          IsOfItemsAlone(tally.goal) ||
                          (tally.goal == nullptr && IsOfHero(tally) &&
                           (hero_is_settled || tally.name == "hero.polypileless"));
  // Without a monster at the start, the first one would be a golem.
  const bool is_of_monster = tally.subject == Subject::kMonster && !start.monsters.empty();
  return scenario.actions.size() == 1 && std::holds_alternative<ZapPiles>(scenario.actions[0]) &&
         (is_covered || is_of_monster) && !start.hero.dead && !SteedOf(start) &&
         !MaySpillOnBoulders(start) && !HasUnfoldedBlame(start, tally);
}

std::optional<Expectations> OneZapOdds(const Scenario& scenario, const Tally& tally,
                                       BudgetedEnumerator& enumerator) {
  const DividedUnknowns unknowns(scenario.unknowns, scenario.start);
  const std::optional<MergedUnknowns> starts = MergedUnknowns::Of(
      unknowns.shared, scenario.start,
      ImpressionsOnZaps(scenario.start, tally, unknowns.bear_on_risers), enumerator);
  Expectations whole;
  const auto fold_beam = [&](World& world, double probability, int64_t /*weight*/) {
    BeamFold fold(std::get<ZapPiles>(scenario.actions[0]), tally, world, enumerator);
    for (size_t i = 0; i < world.piles.size(); ++i) {
      if (!fold.AddSquare(world.piles[i], unknowns.own[i])) return false;
    }
    fold.Finish(scenario, probability, whole);
    return true;
  };
  if (!starts || !starts->ForEach(enumerator, fold_beam)) return std::nullopt;
  return whole;
}

}  // namespace polyrules
