#include "core/analysis/odds/pile_fold.h"

#include <algorithm>
#include <deque>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "core/rules/hero/luck.h"
#include "core/rules/item/golem.h"
#include "core/rules/item/stack.h"

namespace polyrules {
namespace {

// All that one stack's outcome means to the rest of its pile.
struct Effect {
  bool affected = false;
  std::optional<Material> seed;
  std::optional<Material> food;  // Nothing if it can't be consumed.
  bool boulder = false;
  int32_t quantity = 0;

  auto operator<=>(const Effect&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// The outcomes of a stack by effect, each with the probabilities of the measure's values.
using Outcomes = std::map<Effect, Expectations>;

// The golem that a fold is conditioned on.
struct Hypothesis {
  std::optional<Material> seed;  // Nothing for no golem.
  int appetite = 0;
};

// What the rules remember of the stacks so far.
struct FoldState {
  int appetite = 0;
  uint8_t units = 0;  // Up to kFewestUnitsForGolem.
  bool affected = false;
  bool seeded = false;
  bool boulder = false;

  uint64_t key() const {
    return uint64_t{static_cast<uint32_t>(appetite)} << 8 | units << 3 | (affected ? 4U : 0) |
           (seeded ? 2U : 0) | (boulder ? 1U : 0);
  }
  bool RaisesGolem() const { return seeded && units >= kFewestUnitsForGolem; }
};

struct FoldLayer {
  size_t IndexOf(FoldState state) {
    const auto [entry, is_new] = index.try_emplace(state.key(), states.size());
    if (is_new) {
      states.push_back(state);
      pmfs.emplace_back();
    }
    return entry->second;
  }

  std::vector<FoldState> states;
  std::vector<Pmf> pmfs;
  absl::flat_hash_map<uint64_t, size_t> index;
};

// Calls `visit(next, probability, survives)` for each way on from a state, given an effect.
template <typename Visit>
void ForEachSuccessor(FoldState state, const Effect& effect, const Hypothesis& golem, Visit visit) {
  if (effect.seed && !state.seeded) {
    if (golem.seed && effect.seed != golem.seed) return;
    state.seeded = true;
  }
  state.affected |= effect.affected;
  state.boulder |= effect.boulder;
  state.units = std::min<int64_t>(int64_t{state.units} + effect.quantity, kFewestUnitsForGolem);
  if (state.appetite == 0 || !effect.food) return visit(state, 1.0, effect.quantity > 0);
  const double whim = WhimOdds(state.appetite).probability();
  const bool to_taste = effect.food == golem.seed;
  visit(state, to_taste ? whim : 1 - whim, true);
  state.appetite = std::max(0, state.appetite - effect.quantity);
  visit(state, to_taste ? 1 - whim : whim, false);
}

double Mass(const Expectations& distribution) {
  double mass = 0;
  for (const auto& [value, probability] : distribution) mass += probability;
  return mass;
}

bool AreAlike(FoldedStack one, const FoldedStack& other) {
  const auto tickets = [](const UnknownBlessing* blessing) {
    return blessing != nullptr ? blessing->weights.tickets() : Tickets();
  };
  one.item.id = other.item.id;
  return one.item == other.item && one.beam == other.beam &&
         one.vanishing.probability() == other.vanishing.probability() &&
         one.unknowns.type == nullptr && other.unknowns.type == nullptr &&
         std::ranges::equal(tickets(one.unknowns.blessing), tickets(other.unknowns.blessing));
}

class PileFold {
 public:
  PileFold(World& world, const StackMeasure& measure, BudgetedEnumerator& enumerator)
      : world_(world), measure_(measure), enumerator_(enumerator) {}

  bool AddStack(const FoldedStack& stack) {
    // Alike stacks mostly lie together, and share one enumeration.
    const bool is_repeat = !stacks_.empty() && AreAlike(stack, last_added_);
    last_added_ = stack;
    if (!is_repeat && !Enumerate(stack, distinct_.emplace_back())) return false;
    stacks_.push_back(&distinct_.back());
    for (const auto& [effect, values] : distinct_.back()) {
      if (effect.seed) last_to_seed_[*effect.seed] = stacks_.size() - 1;
    }
    return enumerator_.Charge(std::ssize(distinct_.back()) / 16);
  }

  std::optional<PileOdds> Finish() {
    // The folds with a golem are the dear ones, so one that passes the budget is met at once.
    for (const auto& [seed, last] : last_to_seed_) {
      std::map<int, Risers> by_appetite;
      if (!ListRisers(seed, by_appetite)) return std::nullopt;
      for (const auto& [appetite, risers] : by_appetite) {
        if (!FoldGiven({seed, appetite}, risers)) return std::nullopt;
      }
    }
    if (!FoldGiven({}, {})) return std::nullopt;
    return std::move(odds_);
  }

 private:
  // The chance of each species together with an appetite, without a boulder in the pile and with.
  using Risers = std::array<Expectations, 2>;

  // An effect as one hypothesis sees it, with the outcomes that it stands for.
  struct Transition {
    Expectations combined;  // Of the value that it adds to the total, if it survives.
    double mass = 0;
    double survival = 0;  // The chance, given this, that it survives on a path that is kept.
  };
  using Transitions = std::map<Effect, Transition>;

  bool Enumerate(const FoldedStack& stack, Outcomes& outcomes) {
    const Ruleset& ruleset = *world_.ruleset;
    const Odds seeding = SeedingOdds(Luck(world_));
    Item item;
    Effect effect;
    Hit hit;
    double correction = 1;
    const auto rule = [&](Dice& dice) {
      Play play(world_, dice);
      item = stack.item;
      correction = EnumerateUnknowns(stack.unknowns, item, dice);
      if (dice.Happens(stack.vanishing)) item.quantity = 0;
      hit = stack.beam == BeamEffect::kSpares ? Hit{} : HitStack(item, seeding, play);
      effect = {.affected = hit.affected(), .quantity = item.quantity};
      if (hit.seeded()) effect.seed = item.material;
      if (item.quantity > 0 && CanBeConsumed(ruleset, item)) effect.food = item.material;
      effect.boulder = item.quantity > 0 && item.type == ruleset.known_objects.boulder;
    };
    return enumerator_.Run(1, rule, [&](double probability) {
      probability *= correction;
      if (correction == 0 ||
          stack.beam == (hit.emptied() ? BeamEffect::kHitsWithoutEmptying : BeamEffect::kEmpties))
        return;
      const auto [entry, is_new] = outcomes.try_emplace(effect);
      if (is_new) enumerator_.Charge(16);
      entry->second[measure_.value && item.quantity > 0 ? measure_.value(item) : 0] += probability;
    });
  }

  bool ListRisers(Material seed, std::map<int, Risers>& by_appetite) {
    Riser riser;
    return std::ranges::all_of(std::array{0, 1}, [&](int boulder) {
      const auto rule = [&](Dice& dice) {
        Play play(world_, dice);
        riser = RollRiser(seed, boulder == 1, play);
      };
      return enumerator_.Run(1, rule, [&](double probability) {
        by_appetite[riser.appetite][boulder][riser.monster ? Index(riser.monster->species) : 0] +=
            probability;
      });
    });
  }

  // Effects that a hypothesis can't tell apart become one.
  static Effect Coarsen(Effect effect, const Hypothesis& golem) {
    const Material other = golem.seed == Material::kNone ? Material::kLiquid : Material::kNone;
    if (effect.seed && effect.seed != golem.seed) effect.seed = other;
    if (effect.food && effect.food != golem.seed) effect.food = other;
    if (!golem.seed) effect.quantity = std::min(effect.quantity, kFewestUnitsForGolem);
    return effect;
  }

  Transitions TransitionsOf(const Outcomes& outcomes, const Hypothesis& golem) {
    Transitions transitions;
    for (const auto& [effect, values] : outcomes) {
      Transition& transition = transitions[Coarsen(effect, golem)];
      for (const auto& [value, probability] : values) {
        transition.mass += probability;
        transition.combined[measure_.per_stack ? 0 : value] += probability;
      }
      enumerator_.Charge(1 + static_cast<int64_t>(values.size()) / 4);
    }
    return transitions;
  }

  // `last_chance` says that no stack below can seed the hypothesis's golem.
  // `later_values` is for LeastSteps.
  bool Forward(const FoldLayer& from, const Transitions& transitions, const Hypothesis& golem,
               bool last_chance, size_t later_values, FoldLayer& to) {
    for (size_t i = 0; i < from.states.size(); ++i) {
      if (enumerator_.ShouldLookAhead() && !enumerator_.Foresee(LeastSteps(to, later_values)))
        return false;
      for (const auto& entry : transitions) {
        const Transition& transition = entry.second;
        int64_t sums = 0;
        const auto add = [&](FoldState next, double probability, bool survives) {
          if (last_chance && !next.seeded) return;
          ++sums;
          Pmf& pmf = to.pmfs[to.IndexOf(next)];
          if (!survives) {
            pmf.Add(from.pmfs[i], 0, probability * transition.mass, {}, enumerator_);
            return;
          }
          for (const auto& [value, share] : transition.combined)
            pmf.Add(from.pmfs[i], value, probability * share, measure_.combine, enumerator_);
        };
        ForEachSuccessor(from.states[i], entry.first, golem, add);
        if (!enumerator_.Charge(sums * static_cast<int64_t>(transition.combined.size()) / 2))
          return false;
      }
    }
    return enumerator_.Charge(8 * static_cast<int64_t>(to.states.size()));
  }

  // About half of what Forward would charge to take this layer through stacks with so many values.
  // Layers only grow, as long as a stack is left that can seed.
  double LeastSteps(const FoldLayer& layer, size_t values) const {
    double for_each = 0;
    for (const Pmf& pmf : layer.pmfs)
      for_each += 0.5 + static_cast<double>(pmf.StepsToAdd(measure_.combine));
    return for_each * static_cast<double>(values) / 2;
  }

  // From the chance that a path through each state of `to` is kept, that for each of `from`.
  static std::vector<double> Backward(const FoldLayer& from, Transitions& transitions,
                                      const Hypothesis& golem, const FoldLayer& to,
                                      const std::vector<double>& kept_after) {
    std::vector<double> kept(from.states.size());
    for (size_t i = 0; i < kept.size(); ++i) {
      const double reached = from.pmfs[i].Mass();
      for (auto& entry : transitions) {
        const auto add = [&](FoldState next, double probability, bool survives) {
          const auto found = to.index.find(next.key());
          if (found == to.index.end()) return;
          const double onward = probability * kept_after[found->second];
          kept[i] += entry.second.mass * onward;
          if (survives) entry.second.survival += reached * onward;
        };
        ForEachSuccessor(from.states[i], entry.first, golem, add);
      }
    }
    return kept;
  }

  // Adds the paths on which the hypothesis holds, and returns the chance of that for each state.
  std::vector<double> Conclude(const FoldLayer& last, const Hypothesis& golem,
                               const Risers& risers) {
    std::vector<double> kept(last.states.size());
    for (size_t i = 0; i < kept.size(); ++i) {
      const FoldState state = last.states[i];
      if (state.RaisesGolem() != golem.seed.has_value()) continue;
      const Expectations& species = risers[state.boulder ? 1 : 0];
      kept[i] = golem.seed ? Mass(species) : 1;
      odds_.combined[state.affected ? 1 : 0].Add(last.pmfs[i], 0, kept[i], {}, enumerator_);
      const double reached = last.pmfs[i].Mass();
      for (const auto& [id, probability] : species) {
        odds_.risen[static_cast<SpeciesId>(id)] += reached * probability;
      }
    }
    return kept;
  }

  bool FoldGiven(const Hypothesis& golem, const Risers& risers) {
    std::vector<FoldLayer> layers(stacks_.size() + 1);
    std::vector<Transitions> transitions;
    for (size_t i = 0; i < stacks_.size() && !enumerator_.is_spent(); ++i) {
      const bool is_repeat = i > 0 && stacks_[i] == stacks_[i - 1];
      transitions.push_back(is_repeat ? transitions.back() : TransitionsOf(*stacks_[i], golem));
      enumerator_.Charge(std::ssize(transitions.back()));
    }
    if (enumerator_.is_spent()) return false;
    const size_t last = golem.seed ? last_to_seed_.at(*golem.seed) : stacks_.size();
    std::vector<size_t> values_from(stacks_.size() + 1);
    for (size_t i = std::min(last + 1, stacks_.size()); i-- > 0;) {
      values_from[i] = values_from[i + 1];
      for (const auto& [effect, transition] : transitions[i])
        values_from[i] += transition.combined.size();
    }
    layers[0].IndexOf({.appetite = golem.appetite});
    layers[0].pmfs[0] = Pmf::Certain(0);
    for (size_t i = 0; i < stacks_.size(); ++i) {
      if (!enumerator_.Foresee(LeastSteps(layers[i], values_from[i])) ||
          !Forward(layers[i], transitions[i], golem, i >= last, values_from[i + 1],
                   layers[i + 1])) {
        return false;
      }
      if (!measure_.per_stack) layers[i] = {};
    }
    std::vector<double> kept = Conclude(layers.back(), golem, risers);
    for (size_t i = stacks_.size(); measure_.per_stack && i-- > 0;) {
      kept = Backward(layers[i], transitions[i], golem, layers[i + 1], kept);
      for (const auto& [effect, values] : *stacks_[i]) {
        const double survival = transitions[i].at(Coarsen(effect, golem)).survival;
        for (const auto& [value, probability] : values) {
          odds_.per_stack[value] += probability * survival;
        }
      }
      if (!enumerator_.Charge(static_cast<int64_t>(kept.size() * transitions[i].size())))
        return false;
    }
    return enumerator_.Charge(0);
  }

  World& world_;
  const StackMeasure& measure_;
  BudgetedEnumerator& enumerator_;
  std::deque<Outcomes> distinct_;
  std::vector<const Outcomes*> stacks_;
  FoldedStack last_added_;
  std::map<Material, size_t> last_to_seed_;  // The lowest stack that can.
  PileOdds odds_;
};

}  // namespace

std::optional<PileOdds> FoldPile(World& world, std::span<const FoldedStack> stacks,
                                 const StackMeasure& measure, BudgetedEnumerator& enumerator) {
  PileFold fold(world, measure, enumerator);
  for (const FoldedStack& stack : stacks) {
    if (!fold.AddStack(stack)) return std::nullopt;
  }
  return fold.Finish();
}

}  // namespace polyrules
