#include "core/analysis/odds/whole_world.h"

#include <deque>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "core/analysis/draw_unknowns.h"
#include "core/rules/apply.h"
#include "core/rules/melee/strike.h"

namespace polyrules {
namespace {

struct State {
  World world;
  Risen risen;
  Round round;  // Of a strike that is under way.
};

// Enough of a state to tell most apart. Equality decides the rest.
size_t Fingerprint(const State& state) {
  const World& world = state.world;
  const Hero& hero = world.hero;
  size_t hash = absl::HashOf(
      hero.level, hero.luck, hero.energy, hero.max_energy, hero.nutrition, hero.natural.hp,
      hero.natural.max_hp, hero.hp_from_levels, hero.energy_from_levels,
      hero.natural.attributes.values, hero.natural.peaks.values, hero.body().hp, hero.body().max_hp,
      hero.body().gender, hero.form_species(), hero.form ? hero.form->turns_left : 0, hero.pack,
      hero.afflictions, hero.exercise, hero.alignment_record, world.monster_items, world.contents,
      state.risen.count, state.round.next, state.round.hits_in_a_row);
  for (const Pile& pile : world.piles) hash = absl::HashOf(hash, pile.items);
  for (const Monster& monster : world.monsters) {
    hash = absl::HashOf(hash, monster.species, monster.sex, monster.level, monster.hp,
                        monster.max_hp, monster.tameness, monster.turns_left);
  }
  return hash;
}

int64_t SizeOf(const World& world) {
  size_t things = world.hero.pack.size() + world.monsters.size() + world.monster_items.size() +
                  world.contents.size() + world.piles.size() + world.hero.eaten.size();
  for (const Pile& pile : world.piles) things += pile.items.size();
  return static_cast<int64_t>(things);
}

// Distinct states with their probabilities, in the order in which they were found.
class WorldLayer {
 public:
  void Add(const State& state, double probability, BudgetedEnumerator& enumerator) {
    std::vector<size_t>& alike = index_[Fingerprint(state)];
    for (const size_t i : alike) {
      auto& [known, mass] = states_[i];
      enumerator.Charge(1);
      if (known.world != state.world || known.risen.count != state.risen.count ||
          known.risen.first != state.risen.first || known.round != state.round) {
        continue;
      }
      mass += probability;
      return;
    }
    // A step for each eight bytes or so, which makes the budget bound the memory too.
    enumerator.Charge(160 + 8 * SizeOf(state.world));
    alike.push_back(states_.size());
    states_.emplace_back(state, probability);
  }

  const std::deque<std::pair<State, double>>& states() const { return states_; }

 private:
  std::deque<std::pair<State, double>> states_;
  absl::flat_hash_map<size_t, std::vector<size_t>> index_;
};

// Stage 0 is the beginning, and each later one an action.
class Replayer {
 public:
  Replayer(const Scenario& scenario, bool listens, BudgetedEnumerator& enumerator)
      : scenario_(scenario), listens_(listens), enumerator_(enumerator) {}

  using Visit = absl::FunctionRef<void(const State&, double)>;

  // Calls `visit` for each way in which a stage can end. The paths of a strike are merged after
  // each attack, or five tentacles would have millions.
  bool Advance(const WorldLayer& layer, size_t stage, Visit visit) {
    WorldLayer striking;
    const bool is_within_budget = Step(layer, stage, [&](const State& state, double probability) {
      if (state.round.is_over) return visit(state, probability);
      striking.Add(state, probability, enumerator_);
    });
    return is_within_budget && (striking.states().empty() || Advance(striking, stage, visit));
  }

  // The world from which the state that is being visited came.
  const World* source() const { return source_; }
  // What happened on the way from there, if it listens.
  std::span<const Event> events() const { return log_.events; }

 private:
  bool Step(const WorldLayer& layer, size_t stage, Visit visit) {
    const int64_t steps_before = enumerator_.budget_left();
    auto states_left = static_cast<int64_t>(layer.states().size());
    int64_t states_done = 0;
    for (const std::pair<State, double>& entry : layer.states()) {
      const int64_t steps = StepsPerReplay(entry.first.world, stage);
      if (steps > enumerator_.budget_left()) return false;
      if (!enumerator_.Run(
              steps, [&](Dice& dice) { Replay(entry.first, stage, dice); },
              [&](double probability) {
                if (correction_ > 0) visit(state_, probability * correction_ * entry.second);
              })) {
        return false;
      }
      // Giving up early, when the rest would cost far too much at this rate, saves most of the
      // budget.
      const int64_t steps_left = enumerator_.budget_left();
      if (++states_done >= 8 &&
          (steps_before - steps_left) / states_done * --states_left > 4 * steps_left) {
        return false;
      }
    }
    return true;
  }

  int64_t StepsPerReplay(const World& world, size_t stage) const {
    const Wait* const wait =
        stage == 0 ? nullptr : std::get_if<Wait>(&scenario_.actions[stage - 1]);
    return 3 + (stage == 0 ? StepsToEnumerate(scenario_.unknowns) : 0) +
           SizeOf(world) * (wait != nullptr ? wait->turns : 1) / 2;
  }

  void Replay(const State& from, size_t stage, Dice& dice) {
    state_ = from;
    source_ = &from.world;
    log_.events.clear();
    Play play(state_.world, dice, listens_ ? &log_ : nullptr);
    play.risen = from.risen;
    correction_ = 1;
    if (stage == 0) {
      correction_ = EnumerateUnknowns(scenario_.unknowns, state_.world, dice);
      Begin(play);
    } else if (const auto* const strike = std::get_if<Strike>(&scenario_.actions[stage - 1]);
               strike != nullptr && !play.hero.dead) {
      if (state_.round.is_over) state_.round = BeginRound(*strike, play);
      if (!state_.round.is_over) MakeNextAttack(state_.round, play);
      if (state_.round.is_over) Settle(play);
    } else {
      Apply(scenario_.actions[stage - 1], play);
    }
    state_.risen = play.risen;
  }

  const Scenario& scenario_;
  bool listens_;
  EventLog log_;
  BudgetedEnumerator& enumerator_;
  State state_;
  const World* source_ = nullptr;
  double correction_ = 1;
};

}  // namespace

std::optional<std::vector<Expectations>> WholeWorldOdds(const Scenario& scenario,
                                                        std::span<const Details> details,
                                                        std::span<const Tally* const> tallies,
                                                        BudgetedEnumerator& enumerator) {
  Replayer replayer(scenario, std::ranges::any_of(tallies, &Tally::listens), enumerator);
  WorldLayer layer;
  layer.Add({scenario.start}, 1, enumerator);
  const size_t last = scenario.actions.size();
  for (size_t stage = 0; stage < last; ++stage) {
    WorldLayer next;
    enumerator.Want(details[stage]);
    if (!replayer.Advance(layer, stage, [&](const State& state, double probability) {
          next.Add(state, probability, enumerator);
        })) {
      return std::nullopt;
    }
    layer = std::move(next);
  }

  const CountedStacks counted(scenario);
  std::vector<Expectations> distributions(tallies.size());
  const auto count = [&](const State& state, double probability) {
    enumerator.Charge(static_cast<int64_t>(tallies.size()) * (1 + SizeOf(state.world) / 2) / 2);
    for (size_t i = 0; i < tallies.size(); ++i) {
      ForEachValue(*tallies[i],
                   {scenario.start, state.world, state.risen, &counted, replayer.source(),
                    replayer.events()},
                   [&](int64_t value) { distributions[i][value] += probability; });
    }
  };
  enumerator.Want(details[last]);
  if (!replayer.Advance(layer, last, count)) return std::nullopt;
  return distributions;
}

}  // namespace polyrules
