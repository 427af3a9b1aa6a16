#include "core/analysis/odds/pile_fold.h"

#include <algorithm>
#include <tuple>

#include "absl/container/flat_hash_map.h"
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

struct Supposition {
  std::optional<Material> seed;  // Nothing for no golem.
  int appetite = 0;
};

// What the rules remember of the stacks so far.
struct Memory {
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

struct Layer {
  size_t IndexOf(Memory memory) {
    const auto [entry, is_new] = index.try_emplace(memory.key(), memories.size());
    if (is_new) {
      memories.push_back(memory);
      spreads.emplace_back();
    }
    return entry->second;
  }

  std::vector<Memory> memories;
  std::vector<Spread> spreads;
  absl::flat_hash_map<uint64_t, size_t> index;
};

// Calls `visit(next, probability, survives)` for each way on from a memory, given an effect.
template <typename Visit>
void Step(Memory memory, const Effect& effect, const Supposition& guess, Visit visit) {
  if (effect.seed && !memory.seeded) {
    if (guess.seed && effect.seed != guess.seed) return;
    memory.seeded = true;
  }
  memory.affected |= effect.affected;
  memory.boulder |= effect.boulder;
  memory.units = std::min<int64_t>(int64_t{memory.units} + effect.quantity, kFewestUnitsForGolem);
  if (memory.appetite == 0 || !effect.food) return visit(memory, 1.0, effect.quantity > 0);
  const double whim = WhimOdds(memory.appetite).probability();
  const bool to_taste = effect.food == guess.seed;
  visit(memory, to_taste ? whim : 1 - whim, true);
  memory.appetite = std::max(0, memory.appetite - effect.quantity);
  visit(memory, to_taste ? 1 - whim : whim, false);
}

double Mass(const Expectations& distribution) {
  double mass = 0;
  for (const auto& [value, probability] : distribution) mass += probability;
  return mass;
}

class PileFold {
 public:
  PileFold(World& world, const StackMeasure& measure, Effort& effort)
      : world_(world), measure_(measure), effort_(effort) {}

  bool AddStack(const FoldedStack& stack) {
    const Ruleset& ruleset = *world_.ruleset;
    Outcomes& outcomes = stacks_.emplace_back();
    Item item;
    Effect effect;
    Hit hit;
    const auto rule = [&](Dice& dice) {
      Play play(world_, dice);
      item = stack.item;
      Guess(stack.unknowns, item, dice);
      if (dice.Happens(stack.vanishing)) item.quantity = 0;
      hit = stack.beam == Beam::kSpares ? Hit{} : HitStack(item, /*may_seed=*/true, play);
      effect = {.affected = hit.affected, .quantity = item.quantity};
      if (hit.seeded) effect.seed = item.material;
      if (item.quantity > 0 && CanBeConsumed(ruleset, item)) effect.food = item.material;
      effect.boulder = item.quantity > 0 && item.type == ruleset.known_objects.boulder;
    };
    return effort_.Run(
        1 + static_cast<int64_t>(world_.hero.pack.size()) / 16, rule, [&](double probability) {
          if (stack.beam == (hit.emptied ? Beam::kHitsWithoutEmptying : Beam::kEmpties)) return;
          const auto [entry, is_new] = outcomes.try_emplace(effect);
          if (is_new) effort_.Charge(16);
          entry->second[measure_.value && item.quantity > 0 ? measure_.value(item) : 0] +=
              probability;
          if (effect.seed) last_to_seed_[*effect.seed] = stacks_.size() - 1;
        });
  }

  std::optional<PileOdds> Finish() {
    if (!Suppose({}, {})) return std::nullopt;
    for (const auto& [seed, last] : last_to_seed_) {
      std::map<int, Risers> by_appetite;
      if (!ListRisers(seed, by_appetite)) return std::nullopt;
      for (const auto& [appetite, risers] : by_appetite) {
        if (!Suppose({seed, appetite}, risers)) return std::nullopt;
      }
    }
    return std::move(odds_);
  }

 private:
  // The chance of each species together with an appetite, without a boulder in the pile and with.
  using Risers = std::array<Expectations, 2>;

  // An effect as one supposition sees it, with the outcomes that it stands for.
  struct Move {
    Expectations combined;  // Of the value that it adds to the spread, if it survives.
    double mass = 0;
    double survival = 0;  // Given the move: the chance that it survives on a path that is kept.
  };
  using Moves = std::map<Effect, Move>;

  bool ListRisers(Material seed, std::map<int, Risers>& by_appetite) {
    Riser riser;
    return std::ranges::all_of(std::array{0, 1}, [&](int boulder) {
      const auto rule = [&](Dice& dice) {
        Play play(world_, dice);
        riser = RollRiser(seed, boulder == 1, play);
      };
      return effort_.Run(1, rule, [&](double probability) {
        by_appetite[riser.appetite][boulder][riser.monster ? Index(riser.monster->species) : 0] +=
            probability;
      });
    });
  }

  // Effects that a supposition can't tell apart become one.
  static Effect Blur(Effect effect, const Supposition& guess) {
    const Material other = guess.seed == Material::kNone ? Material::kLiquid : Material::kNone;
    if (effect.seed && effect.seed != guess.seed) effect.seed = other;
    if (effect.food && effect.food != guess.seed) effect.food = other;
    if (!guess.seed) effect.quantity = std::min(effect.quantity, kFewestUnitsForGolem);
    return effect;
  }

  Moves MovesOf(const Outcomes& outcomes, const Supposition& guess) {
    Moves moves;
    for (const auto& [effect, values] : outcomes) {
      Move& move = moves[Blur(effect, guess)];
      for (const auto& [value, probability] : values) {
        move.mass += probability;
        move.combined[measure_.per_stack ? 0 : value] += probability;
      }
      effort_.Charge(1 + static_cast<int64_t>(values.size()) / 4);
    }
    return moves;
  }

  // `last_chance` says that no stack below can seed what was supposed.
  bool Forward(const Layer& from, const Moves& moves, const Supposition& guess, bool last_chance,
               Layer& to) {
    for (size_t i = 0; i < from.memories.size(); ++i) {
      for (const auto& entry : moves) {
        const Move& move = entry.second;
        int64_t sums = 0;
        Step(from.memories[i], entry.first, guess,
             [&](Memory next, double probability, bool survives) {
               if (last_chance && !next.seeded) return;
               ++sums;
               const size_t j = to.IndexOf(next);
               if (!survives) {
                 to.spreads[j].Add(from.spreads[i], 0, probability * move.mass, {}, effort_);
               }
               for (auto part = move.combined.begin(); survives && part != move.combined.end();
                    ++part) {
                 to.spreads[j].Add(from.spreads[i], part->first, probability * part->second,
                                   measure_.combine, effort_);
               }
             });
        if (!effort_.Charge(sums * static_cast<int64_t>(move.combined.size()) / 2)) return false;
      }
    }
    return effort_.Charge(8 * static_cast<int64_t>(to.memories.size()));
  }

  // From the chance that a path through each memory of `to` is kept, that for each of `from`.
  static std::vector<double> Backward(const Layer& from, Moves& moves, const Supposition& guess,
                                      const Layer& to, const std::vector<double>& kept_after) {
    std::vector<double> kept(from.memories.size());
    for (size_t i = 0; i < kept.size(); ++i) {
      const double reached = from.spreads[i].Mass();
      for (auto& entry : moves) {
        Step(from.memories[i], entry.first, guess,
             [&](Memory next, double probability, bool survives) {
               const auto found = to.index.find(next.key());
               if (found == to.index.end()) return;
               const double onward = probability * kept_after[found->second];
               kept[i] += entry.second.mass * onward;
               if (survives) entry.second.survival += reached * onward;
             });
      }
    }
    return kept;
  }

  // Adds the paths on which the guess came true, and returns the chance of that for each memory.
  std::vector<double> Conclude(const Layer& last, const Supposition& guess, const Risers& risers) {
    std::vector<double> kept(last.memories.size());
    for (size_t i = 0; i < kept.size(); ++i) {
      const Memory memory = last.memories[i];
      if (memory.RaisesGolem() != guess.seed.has_value()) continue;
      const Expectations& species = risers[memory.boulder ? 1 : 0];
      kept[i] = guess.seed ? Mass(species) : 1;
      odds_.combined[memory.affected ? 1 : 0].Add(last.spreads[i], 0, kept[i], {}, effort_);
      const double reached = last.spreads[i].Mass();
      for (const auto& [id, probability] : species) {
        odds_.risen[static_cast<SpeciesId>(id)] += reached * probability;
      }
    }
    return kept;
  }

  bool Suppose(const Supposition& guess, const Risers& risers) {
    std::vector<Layer> layers(stacks_.size() + 1);
    std::vector<Moves> moves;
    layers[0].IndexOf({.appetite = guess.appetite});
    layers[0].spreads[0] = Spread::Certain(0);
    for (size_t i = 0; i < stacks_.size(); ++i) {
      moves.push_back(MovesOf(stacks_[i], guess));
      const bool last_chance = guess.seed && i >= last_to_seed_.at(*guess.seed);
      if (!Forward(layers[i], moves[i], guess, last_chance, layers[i + 1])) return false;
      if (!measure_.per_stack) layers[i] = {};
    }
    std::vector<double> kept = Conclude(layers.back(), guess, risers);
    for (size_t i = stacks_.size(); measure_.per_stack && i-- > 0;) {
      kept = Backward(layers[i], moves[i], guess, layers[i + 1], kept);
      for (const auto& [effect, values] : stacks_[i]) {
        const double survival = moves[i].at(Blur(effect, guess)).survival;
        for (const auto& [value, probability] : values) {
          odds_.per_stack[value] += probability * survival;
        }
      }
      if (!effort_.Charge(static_cast<int64_t>(kept.size() * moves[i].size()))) return false;
    }
    return effort_.Charge(0);
  }

  World& world_;
  const StackMeasure& measure_;
  Effort& effort_;
  std::vector<Outcomes> stacks_;
  std::map<Material, size_t> last_to_seed_;  // The lowest stack that can.
  PileOdds odds_;
};

}  // namespace

std::optional<PileOdds> FoldPile(World& world, std::span<const FoldedStack> stacks,
                                 const StackMeasure& measure, Effort& effort) {
  PileFold fold(world, measure, effort);
  for (const FoldedStack& stack : stacks) {
    if (!fold.AddStack(stack)) return std::nullopt;
  }
  return fold.Finish();
}

}  // namespace polyrules
