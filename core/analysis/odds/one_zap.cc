#include "core/analysis/odds/one_zap.h"

#include <algorithm>
#include <variant>

#include "core/analysis/goal.h"
#include "core/analysis/odds/pile_fold.h"
#include "core/rules/item/beam.h"

namespace polyrules {
namespace {

// A zap changes nothing about the hero but the conduct.
bool IsOfHero(const Tally& tally) { return tally.name.starts_with("hero."); }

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

// The piles so far: for each range that the beam may have left, the spread of their result.
class Line {
 public:
  Line(Direction direction, const Tally& tally, const Ruleset& ruleset, Effort& effort)
      : direction_(direction),
        tally_(tally),
        measure_(MeasureOf(tally, ruleset)),
        combine_(measure_.combine),
        effort_(effort) {
    if (tally.fact == Fact::kGolem || IsOfHero(tally)) {
      combine_ = [](int64_t first, int64_t later) { return first != 0 ? first : later; };
    }
    for (int range = kBeamRange.low; range <= kBeamRange.high; ++range) {
      by_range_[range].Add(Spread::Certain(0), 0, 1.0 / (kBeamRange.high - kBeamRange.low + 1), {},
                           effort);
    }
  }

  bool AddPile(World& world, const Pile& pile, std::span<const OwnUnknowns> unknowns) {
    std::map<int, Spread> next;
    for (const bool is_hit : {false, true}) {
      const auto applies = [&](const auto& entry) {
        return Reaches(direction_, entry.first, pile.distance) == is_hit;
      };
      if (std::ranges::none_of(by_range_, applies)) continue;
      const std::optional<PileOdds> odds =
          FoldPile(world, pile.items, unknowns, is_hit, measure_, effort_);
      if (!odds) return false;
      const std::array<Expectations, 2> parts = Contribution(*odds, tally_);
      for (const auto& entry : by_range_) {
        if (applies(entry)) Extend(entry.first, entry.second, parts, odds->per_stack, next);
      }
    }
    by_range_ = std::move(next);
    return effort_.Charge(0);
  }

  // Adds the result, as a part of the whole with this weight.
  void Finish(const Scenario& scenario, World& world, double weight, Expectations& whole) const {
    for (const auto& [value, expected] : per_stack_) {
      if (value != kNoValue) whole[value] += weight * expected;
    }
    if (tally_.per_stack()) return;
    for (const auto& [range, spread] : by_range_) {
      spread.ForEach([&](int64_t result, double probability) {
        whole[ValueOf(result, scenario, world)] += weight * probability;
      });
    }
  }

 private:
  void Extend(int range, const Spread& spread, const std::array<Expectations, 2>& parts,
              const Expectations& per_stack, std::map<int, Spread>& next) {
    const double reached = spread.Mass();
    for (const auto& [value, expected] : per_stack) per_stack_[value] += reached * expected;
    for (const int affected : {0, 1}) {
      for (const auto& [value, probability] : parts[affected]) {
        next[range - affected * kAffectedPileCost].Add(spread, value, probability, combine_,
                                                       effort_);
      }
    }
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

  Direction direction_;
  const Tally& tally_;
  StackMeasure measure_;
  Spread::Combine combine_;
  Effort& effort_;
  std::map<int, Spread> by_range_;
  Expectations per_stack_;
};

}  // namespace

bool AreZapsPlain(const Scenario& scenario) {
  const World& world = scenario.start;
  const auto is_zap = [](const Action& action) { return std::holds_alternative<ZapPiles>(action); };
  const auto in_the_way = [](const Monster& monster) {
    return monster.IsAlive() && monster.distance > 0;
  };
  const auto can_spill = [&](const Pile& pile) {
    return world.ruleset->items.contents_spill &&
           std::ranges::any_of(pile.items, [](const Item& item) { return item.content_count > 0; });
  };
  return !world.hero.dead && !world.hero.hiding && std::ranges::all_of(scenario.actions, is_zap) &&
         std::ranges::none_of(world.monsters, in_the_way) &&
         std::ranges::none_of(world.piles, can_spill);
}

bool IsOneZap(const Scenario& scenario, const Tally& tally) {
  const World& start = scenario.start;
  const bool hero_is_settled =
      scenario.unknowns.types.empty() && (start.polyinit == SpeciesId::kNone || start.hero.form);
  const bool is_covered = tally.per_stack() || tally.batch_can_count() ||
                          IsOfItemsAlone(tally.goal) ||
                          (tally.goal == nullptr && IsOfHero(tally) &&
                           (hero_is_settled || tally.name == "hero.polypileless"));
  return scenario.actions.size() == 1 && is_covered && AreZapsPlain(scenario);
}

std::optional<Expectations> OneZapOdds(const Scenario& scenario, const Tally& tally,
                                       Effort& effort) {
  const DividedUnknowns unknowns(scenario.unknowns, scenario.start);
  Expectations whole;
  World world;
  const auto guess_shared = [&](Dice& dice) {
    world = scenario.start;
    Guess(unknowns.shared, world, dice);
  };
  const auto fold_line = [&](double weight) {
    Line line(std::get<ZapPiles>(scenario.actions[0]).direction, tally, *world.ruleset, effort);
    for (size_t i = 0; i < world.piles.size(); ++i) {
      if (!world.piles[i].items.empty() && !line.AddPile(world, world.piles[i], unknowns.own[i])) {
        return;
      }
    }
    line.Finish(scenario, world, weight, whole);
  };
  if (!effort.Run(1 + static_cast<int64_t>(world.contents.size() + scenario.start.hero.pack.size()),
                  guess_shared, fold_line) ||
      !effort.Charge(0)) {
    return std::nullopt;
  }
  return whole;
}

}  // namespace polyrules
