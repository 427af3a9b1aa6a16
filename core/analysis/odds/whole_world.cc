#include "core/analysis/odds/whole_world.h"

#include <algorithm>
#include <deque>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"
#include "core/analysis/odds/impressions.h"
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
  Replayer(const Scenario& scenario, std::span<const Details> details, bool listens,
           BudgetedEnumerator& enumerator)
      : scenario_(scenario), details_(details), listens_(listens), enumerator_(enumerator) {}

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
  static constexpr int kProbes = 64;

  bool Step(const WorldLayer& layer, size_t stage, Visit visit) {
    enumerator_.Want(details_[stage]);
    int64_t steps_before = enumerator_.steps_taken();
    const auto states = static_cast<double>(layer.states().size());
    double done = 0;
    double replay_steps = 0;
    for (const std::pair<State, double>& entry : layer.states()) {
      const int64_t steps = StepsPerReplay(entry.first.world, stage);
      const auto count = [&](double probability) {
        visit(state_, probability * entry.second);
        replay_steps += static_cast<double>(steps);
        if (!enumerator_.ShouldLookAhead()) return;
        // What looking ahead costs says nothing of the states that are left.
        steps_before -= enumerator_.steps_taken();
        LookAhead(entry.first, stage);
        steps_before += enumerator_.steps_taken();
      };
      if (!enumerator_.Foresee(static_cast<double>(steps)) ||
          !enumerator_.Run(
              steps, [&](Dice& dice) { Replay(entry.first, stage, dice); }, count)) {
        return false;
      }
      // The first states find more that is new, which is dear, so that rate is trusted less.
      if (++done < 8) continue;
      const auto all_steps = static_cast<double>(enumerator_.steps_taken() - steps_before);
      const double each = std::max(all_steps / 4, replay_steps / (1 + 24 / done)) / done;
      if (!enumerator_.Foresee(each * (states - done))) return false;
    }
    return true;
  }

  // Takes some of a state's paths at random, and gives up if it or the states that they lead to
  // almost surely have too many.
  void LookAhead(const State& from, size_t stage) {
    std::vector<State> ends;
    if (!enumerator_.Foresee(LeastSteps(from, stage, &ends) -
                             static_cast<double>(enumerator_.steps_taken())) ||
        stage == scenario_.actions.size() ||
        !std::ranges::all_of(ends, [](const State& end) { return end.round.is_over; })) {
      return;
    }
    // Among n equally likely states, about kProbes^2 / 2n pairs of probes would end alike.
    double pairs = 0;
    for (size_t i = 0; i < ends.size(); ++i) {
      pairs += static_cast<double>(
          std::count_if(ends.begin(), ends.begin() + static_cast<ptrdiff_t>(i),
                        [&](const State& other) { return other.world == ends[i].world; }));
    }
    const double least_states = kProbes * (kProbes - 1) / (4 * pairs + 12);
    enumerator_.Want(details_[stage + 1]);
    std::vector<double> steps;
    for (const State& end : std::span(ends).first(3))
      steps.push_back(LeastSteps(end, stage + 1, nullptr));
    std::ranges::sort(steps);
    enumerator_.Foresee(least_states * steps[1] / 2);
    enumerator_.Want(details_[stage]);
  }

  // If a quarter of the probes take paths no likelier than p, such paths almost surely hold a tenth
  // of all the probability. So there are at least 0.1 / p of them.
  double LeastSteps(const State& from, size_t stage, std::vector<State>* ends) {
    const int64_t steps = StepsPerReplay(from.world, stage);
    std::vector<double> probabilities;
    const auto note = [&](double probability) {
      probabilities.push_back(probability);
      if (ends != nullptr) ends->push_back(state_);
    };
    if (!enumerator_.Probe(
            kProbes, steps, [&](Dice& dice) { Replay(from, stage, dice); }, note))
      return 0;
    std::ranges::sort(probabilities);
    return static_cast<double>(steps) * 0.1 / std::max(probabilities[kProbes / 4 - 1], 1e-30);
  }

  int64_t StepsPerReplay(const World& world, size_t stage) const {
    const Wait* const wait =
        stage == 0 ? nullptr : std::get_if<Wait>(&scenario_.actions[stage - 1]);
    return 3 + SizeOf(world) * (wait != nullptr ? wait->turns : 1) / 2;
  }

  void Replay(const State& from, size_t stage, Dice& dice) {
    state_ = from;
    source_ = &from.world;
    log_.events.clear();
    Play play(state_.world, dice, listens_ ? &log_ : nullptr);
    play.risen = from.risen;
    if (stage == 0) {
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
  std::span<const Details> details_;
  bool listens_;
  EventLog log_;
  BudgetedEnumerator& enumerator_;
  State state_;
  const World* source_ = nullptr;
};

}  // namespace

std::optional<std::vector<Expectations>> WholeWorldOdds(const Scenario& scenario,
                                                        std::span<const Details> details,
                                                        std::span<const Tally* const> tallies,
                                                        BudgetedEnumerator& enumerator) {
  Replayer replayer(scenario, details, std::ranges::any_of(tallies, &Tally::listens), enumerator);
  WorldLayer layer;
  const Sensitivity sensitivity(scenario, details[0], tallies);
  const std::optional<MergedUnknowns> starts = MergedUnknowns::Of(
      scenario.unknowns, scenario.start,
      [&](Place place, const Item& item) { return sensitivity.Of(place, item); }, enumerator);
  const auto add_start = [&](World& start, double probability, int64_t weight) {
    sensitivity.Lighten(start, weight);
    layer.Add({start}, probability, enumerator);
    return true;
  };
  if (!starts || !starts->ForEach(enumerator, add_start)) return std::nullopt;
  const size_t last = scenario.actions.size();
  for (size_t stage = 0; stage < last; ++stage) {
    WorldLayer next;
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
  if (!replayer.Advance(layer, last, count)) return std::nullopt;
  return distributions;
}

}  // namespace polyrules
