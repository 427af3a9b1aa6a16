#include "core/analysis/odds/one_stack.h"

#include <algorithm>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/draw_unknowns.h"
#include "core/analysis/goal.h"
#include "core/analysis/odds/impressions.h"
#include "core/rules/hero/luck.h"
#include "core/rules/item/beam.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/piling.h"
#include "core/rules/item/stack.h"
#include "core/rules/item/transform.h"

namespace polyrules {
namespace {

size_t OnlyPile(const World& world) {
  return std::ranges::find_if(world.piles, [](const Pile& pile) { return !pile.items.empty(); }) -
         world.piles.begin();
}

// Whether the scenario's zaps touch nothing but stacks that stay where they are: no monster is in
// the way, no hero hides, and nothing can spill.
bool AreZapsPlain(const Scenario& scenario) {
  const World& world = scenario.start;
  const auto can_spill = [&](const Pile& pile) { return CanSpill(*world.ruleset, pile); };
  return !world.hero.dead && !world.hero.hiding && !SteedOf(world) &&
         std::ranges::all_of(scenario.actions, IsAny<ZapPiles>) &&
         std::ranges::none_of(world.monsters, &Monster::IsInTheWay) &&
         std::ranges::none_of(world.piles, can_spill);
}

double ReachProbability(Direction direction, int distance) {
  int reaching = 0;
  for (int range = kBeamRange.low; range <= kBeamRange.high; ++range) {
    reaching += Reaches(direction, range, distance) ? 1 : 0;
  }
  return static_cast<double>(reaching) / (kBeamRange.high - kBeamRange.low + 1);
}

// A stack without what any change rolls afresh and no rule reads. States that differ only in those
// have the same future, so they share one enumeration.
Item Canonical(Item item, const Ruleset& ruleset) {
  const ObjectType& type = ruleset[item.type];
  item.turns_left = 0;
  if (type.Is(ObjectClass::kTool)) item.charges = 0;
  if (type.Is(ObjectClass::kRing)) item.enchantment = 0;
  if (item.type != ruleset.known_objects.corpse) item.species = SpeciesId::kNone;
  item.spinach = false;
  // A new item is never lit, so this tells the same stack from a new one of the same type.
  item.lit = true;
  return item;
}

class MarkovChain {
 public:
  MarkovChain(World& world, const Tally& tally, BudgetedEnumerator& enumerator)
      : world_(world), tally_(tally), enumerator_(enumerator) {}

  void Start(const Item& item, double probability) { Add(masses_, {Intern(item), 0}, probability); }

  bool Zap(double reach) {
    Masses next;
    std::map<std::pair<size_t, int64_t>, double> by_row;
    for (const auto& [golems, masses] : masses_) {
      for (size_t state = 0; state < masses.size(); ++state) {
        if (masses[state] == 0) continue;
        const bool is_gone = states_[state].quantity == 0;
        Add(next, {state, golems}, masses[state] * (is_gone ? 1 : 1 - reach));
        if (is_gone || reach == 0) continue;
        const size_t row = RowOf(state);
        by_row[{row, golems}] += masses[state] * reach;
        for (const Outcome& outcome : rows_[row].same) {
          Item survivor = states_[state];
          survivor.quantity = static_cast<int32_t>(outcome.state_or_quantity);
          const size_t after =
              survivor.quantity == states_[state].quantity ? state : Intern(survivor);
          Add(next, {after, After(golems, outcome.risen)},
              masses[state] * reach * outcome.probability);
        }
        if (!enumerator_.Charge(static_cast<int64_t>(rows_[row].same.size()))) return false;
      }
    }
    for (const auto& [key, mass] : by_row) {
      const std::vector<Outcome>& outcomes = rows_[key.first].changed;
      std::vector<double>& masses = next[key.second];
      masses.resize(states_.size());
      for (const Outcome& outcome : outcomes) {
        masses[outcome.state_or_quantity] += mass * outcome.probability;
      }
      enumerator_.Charge(static_cast<int64_t>(outcomes.size()) / 32);
    }
    masses_ = std::move(next);
    return enumerator_.Charge(0);
  }

  void Finish(const Scenario& scenario, Pile& pile, double weight, Expectations& whole) {
    for (const auto& [golems, masses] : masses_) {
      const Risen risen = tally_.fact == Fact::kGolem
                              ? Risen{.first = static_cast<SpeciesId>(golems)}
                              : Risen{static_cast<int>(golems)};
      for (size_t state = 0; state < masses.size(); ++state) {
        Item item = states_[state];
        // Only the last change's timer matters, so it is rolled here rather than in each zap.
        const Range turns = item.turns_left == kUnrolledTurns
                                ? kHazeTurns
                                : Range{item.turns_left, item.turns_left};
        const double probability = weight * masses[state] / (turns.high - turns.low + 1);
        for (int turns_left = turns.low; turns_left <= turns.high; ++turns_left) {
          item.turns_left = turns_left;
          pile.items.assign(item.quantity > 0 ? 1 : 0, item);
          ForEachValue(tally_, {scenario.start, world_, risen},
                       [&](int64_t value) { whole[value] += probability; });
        }
        if (!enumerator_.Charge(turns.high - turns.low)) return;
      }
    }
  }

 private:
  // By what the tally remembers of golems, and then by state.
  using Masses = std::map<int64_t, std::vector<double>>;

  struct Outcome {
    size_t state_or_quantity;
    SpeciesId risen;
    double probability;
  };
  struct Row {
    std::vector<Outcome> same;     // It resisted or shuddered, and this many units are left.
    std::vector<Outcome> changed;  // To this state.
  };

  static void Add(Masses& masses, std::pair<size_t, int64_t> state_and_golems, double probability) {
    std::vector<double>& of_states = masses[state_and_golems.second];
    if (of_states.size() <= state_and_golems.first) of_states.resize(state_and_golems.first + 1);
    of_states[state_and_golems.first] += probability;
  }

  int64_t After(int64_t golems, SpeciesId risen) const {
    if (risen == SpeciesId::kNone) return golems;
    if (tally_.fact == Fact::kGolem) {
      return golems != 0 ? golems : static_cast<int64_t>(Index(risen));
    }
    return tally_.fact == Fact::kGolems ? golems + 1 : 0;
  }

  size_t Intern(Item item) {
    if (item.quantity == 0) item = {.quantity = 0};
    // Where books never go blank, the count would keep the states from ever closing.
    if (!world_.ruleset->items.books_go_blank && !tally_.details.Has(Detail::kTimesRead)) {
      item.times_read = 0;
    }
    const auto [entry, is_new] = ids_.try_emplace(item, states_.size());
    if (is_new) {
      states_.push_back(item);
      enumerator_.Charge(16);
    }
    return entry->second;
  }

  size_t RowOf(size_t state) {
    const Item canonical = Canonical(states_[state], *world_.ruleset);
    const auto [entry, is_new] = row_ids_.try_emplace(canonical, rows_.size());
    if (is_new) rows_.push_back(Enumerate(canonical));
    return entry->second;
  }

  Row Enumerate(const Item& canonical) {
    Row row;
    std::map<std::pair<int32_t, SpeciesId>, double> same;
    Pile pile;
    SpeciesId risen{};
    const Odds seeding = SeedingOdds(Luck(world_));
    const auto rule = [&](Dice& dice) {
      world_.monsters.clear();
      Play play(world_, dice);
      pile.items = {canonical};
      const Hit hit = HitStack(pile.items[0], seeding, play);
      if (hit.destroyed()) pile.items.clear();
      if (hit.seeded()) RaiseGolem(canonical.material, pile, play);
      risen = play.risen.first;
    };
    enumerator_.Run(2, rule, [&](double probability) {
      if (pile.items.empty() || pile.items[0].lit) {
        same[{pile.items.empty() ? 0 : pile.items[0].quantity, risen}] += probability;
      } else {
        row.changed.push_back({Intern(pile.items[0]), risen, probability});
      }
    });
    for (const auto& [outcome, probability] : same) {
      row.same.push_back({static_cast<size_t>(outcome.first), outcome.second, probability});
    }
    return row;
  }

  World& world_;
  const Tally& tally_;
  BudgetedEnumerator& enumerator_;
  std::vector<Item> states_;
  absl::flat_hash_map<Item, size_t> ids_;
  std::vector<Row> rows_;
  absl::flat_hash_map<Item, size_t> row_ids_;
  Masses masses_;
};

}  // namespace

bool IsOneStack(const Scenario& scenario, const Tally& tally) {
  size_t stacks = 0;
  for (const Pile& pile : scenario.start.piles) stacks += pile.items.size();
  const bool is_covered = tally.per_stack() || tally.batch_can_count() ||
                          (tally.goal != nullptr && tally.goal->values.empty());
  return stacks == 1 && is_covered && AreZapsPlain(scenario);
}

std::optional<Expectations> OneStackOdds(const Scenario& scenario, const Tally& tally,
                                         BudgetedEnumerator& enumerator) {
  const DividedUnknowns unknowns(scenario.unknowns, scenario.start);
  const size_t index = OnlyPile(scenario.start);
  enumerator.Want(tally.details.Has(Detail::kHazeTurns) ? Details{Detail::kTimesRead, Detail::kHaze}
                                                        : tally.details.With(Detail::kTimesRead));
  Expectations whole;
  const std::optional<MergedUnknowns> starts = MergedUnknowns::Of(
      unknowns.shared, scenario.start,
      ImpressionsOnZaps(scenario.start, tally, unknowns.bear_on_risers), enumerator);
  const auto run_chain = [&](World& world, double weight, int64_t /*of_pack*/) {
    Pile& pile = world.piles[index];
    MarkovChain chain(world, tally, enumerator);
    Item item;
    double own_correction = 1;
    const auto draw_own = [&](Dice& dice) {
      item = pile.items[0];
      own_correction = EnumerateUnknowns(unknowns.own[index][0], item, dice);
    };
    enumerator.Run(1, draw_own, [&](double probability) {
      if (own_correction > 0) chain.Start(item, probability * own_correction);
    });
    for (const Action& action : scenario.actions) {
      if (!chain.Zap(ReachProbability(std::get<ZapPiles>(action).direction, pile.distance)))
        return false;
    }
    chain.Finish(scenario, pile, weight, whole);
    return true;
  };
  if (!starts || !starts->ForEach(enumerator, run_chain)) return std::nullopt;
  return whole;
}

}  // namespace polyrules
