#include "core/analysis/odds/golem_fold.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "core/rules/item/golem.h"

namespace polyrules {
namespace {

constexpr int64_t kPlainSumsPerStep = 6;

// What the rules remember of the stacks so far, but for what the golem has eaten.
struct Memory {
  uint8_t units = 0;  // Up to kFewestUnitsForGolem.
  bool affected = false;
  bool seeded = false;
  bool boulder = false;

  bool RaisesGolem() const { return seeded && units >= kFewestUnitsForGolem; }
  auto operator<=>(const Memory&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// What a stack is to the golem.
enum Taste : uint8_t { kInedible, kItsMaterial, kOtherFood };
using ByTaste = std::array<double, 3>;

double Dot(const ByTaste& one, const ByTaste& other) {
  return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

// All that one stack can do to one Memory and leave another.
struct Moves {
  std::map<int64_t, ByTaste> spared;  // By the value that it then adds.
  std::map<int32_t, ByTaste> eaten;   // By its units.
};

// What is eaten matters only to a measure of what is left.
int AppetiteFor(const Hypothesis& golem, const StackMeasure& measure) {
  return measure.value ? golem.appetite : 0;
}

// `Cell` is a probability, or a Pmf where the measure combines the stacks' values.
template <typename Cell>
class GolemFold {
 public:
  GolemFold(const Hypothesis& golem, std::span<const StackOutcomes* const> stacks,
            const StackMeasure& measure, BudgetedEnumerator& enumerator)
      : golem_(golem),
        stacks_(stacks),
        measure_(measure),
        enumerator_(enumerator),
        appetite_(AppetiteFor(golem, measure)) {}

  bool AddTo(PileOdds& odds) {
    // Only a count for each stack needs the way back.
    std::vector<Layer> layers(1);
    if constexpr (kIsPlain) {
      layers[0][{}] = {1};
    } else {
      layers[0][{}] = {Pmf::Certain(0)};
    }
    for (size_t stack = 0; stack < stacks_.size(); ++stack) {
      Layer next;
      if (!Forward(stack, layers.back(), next)) return false;
      (measure_.per_stack ? layers.emplace_back() : layers.back()) = std::move(next);
    }
    Rows<double> kept = Conclude(layers.back(), odds);
    if constexpr (kIsPlain) {
      for (size_t stack = stacks_.size();
           measure_.per_stack && stack-- > 0 && enumerator_.Charge(0);) {
        kept = Backward(stack, layers[stack], kept, odds);
      }
    }
    return enumerator_.Charge(0);
  }

 private:
  static constexpr bool kIsPlain = std::is_same_v<Cell, double>;

  // By the units that the golem has eaten, up to its appetite.
  template <typename Value>
  using Rows = std::map<Memory, std::vector<Value>>;
  using Layer = Rows<Cell>;

  // Nothing if the hypothesis then fails.
  std::optional<Memory> After(size_t stack, Memory memory, const Effect& effect) const {
    if (effect.seed && !memory.seeded) {
      if (golem_.seed && effect.seed != golem_.seed) return std::nullopt;
      memory.seeded = true;
    }
    if (golem_.seed && stack >= golem_.last_seeder && !memory.seeded) return std::nullopt;
    memory.affected |= effect.affected;
    memory.boulder |= effect.boulder;
    memory.units = std::min<int64_t>(int64_t{memory.units} + effect.quantity, kFewestUnitsForGolem);
    return memory;
  }

  Taste TasteOf(const Effect& effect) const {
    if (!effect.food || appetite_ == 0) return kInedible;
    return effect.food == golem_.seed ? kItsMaterial : kOtherFood;
  }

  // Alike stacks that lie together have the same.
  const std::map<Memory, Moves>& MovesOf(size_t stack, Memory memory) {
    const auto key = std::pair(stacks_[stack], stack >= golem_.last_seeder);
    if (std::exchange(moves_are_of_, key) != key) moves_.clear();
    const auto [entry, is_new] = moves_.try_emplace(memory);
    if (!is_new) return entry->second;
    for (const auto& [effect, values] : *stacks_[stack]) {
      const std::optional<Memory> next = After(stack, memory, effect);
      if (!next) continue;
      Moves& moves = entry->second[*next];
      const Taste taste = TasteOf(effect);
      double mass = 0;
      for (const auto& [value, probability] : values) {
        mass += probability;
        if (!kIsPlain) moves.spared[value][taste] += probability;
      }
      if (kIsPlain) moves.spared[0][taste] += mass;
      if (taste != kInedible) moves.eaten[std::min(effect.quantity, appetite_)][taste] += mass;
      enumerator_.Charge(2 + std::ssize(values) / 4);
    }
    return entry->second;
  }

  // That the golem spares a stack, and that it eats it, after so many units.
  const std::vector<std::array<ByTaste, 2>>& ChancesUpTo(size_t size) {
    while (chances_.size() < size) {
      const int appetite = appetite_ - static_cast<int>(chances_.size());
      const double whim = WhimOdds(appetite).probability();
      chances_.push_back(appetite > 0
                             ? std::array<ByTaste, 2>{{{1, whim, 1 - whim}, {0, 1 - whim, whim}}}
                             : std::array<ByTaste, 2>{{{1, 1, 1}, {}}});
    }
    return chances_;
  }

  void Add(Cell& to, const Cell& from, int64_t value, double weight, const Pmf::Combine& combine) {
    if constexpr (kIsPlain) {
      to += from * weight;
    } else {
      to.Add(from, value, weight, combine, enumerator_);
    }
  }

  int64_t StepsFor(size_t sums) const {
    return static_cast<int64_t>(sums) / (kIsPlain ? kPlainSumsPerStep : 1);
  }

  bool Forward(size_t stack, const Layer& from, Layer& to) {
    const auto appetite = static_cast<size_t>(appetite_);
    for (const auto& [memory, row] : from) {
      const auto& chances = ChancesUpTo(row.size());
      for (const auto& [next, moves] : MovesOf(stack, memory)) {
        std::vector<Cell>& after = to[next];
        const size_t most = moves.eaten.empty() ? 0 : moves.eaten.rbegin()->first;
        after.resize(std::max(after.size(), std::min(row.size() + most, appetite + 1)));
        if (!Foresee(row, moves, AlikeFrom(stack))) return false;
        for (const auto& [value, shares] : moves.spared) {
          for (size_t i = 0; i < row.size(); ++i) {
            Add(after[i], row[i], value, Dot(shares, chances[i][0]), measure_.combine);
          }
          enumerator_.Charge(StepsFor(row.size()));
          if (enumerator_.ShouldLookAhead() && !Foresee(after, moves, AlikeFrom(stack) - 1))
            return false;
        }
        for (const auto& [units, shares] : moves.eaten) {
          for (size_t i = 0; i < row.size(); ++i) {
            Add(after[std::min(i + units, appetite)], row[i], 0, Dot(shares, chances[i][1]),
                no_combine_);
          }
        }
        if (!enumerator_.Charge(4 + StepsFor(row.size() * (2 + moves.eaten.size())))) return false;
      }
    }
    return true;
  }

  // This stack and those like it that follow at once.
  ptrdiff_t AlikeFrom(size_t stack) const {
    const auto rest = stacks_.subspan(stack);
    return std::ranges::partition_point(
               rest, [&](const StackOutcomes* other) { return other == rest[0]; }) -
           rest.begin();
  }

  // Rows only grow, so each of so many stacks will cost at least what this row does.
  bool Foresee(const std::vector<Cell>& row, const Moves& moves, ptrdiff_t stacks) {
    if constexpr (kIsPlain) {
      return true;
    } else {
      double spared = 0;
      double eaten = 0;
      for (const Pmf& pmf : row) {
        spared += static_cast<double>(1 + pmf.StepsToAdd(measure_.combine));
        eaten += static_cast<double>(1 + pmf.StepsToAdd(no_combine_));
      }
      return enumerator_.Foresee((spared * static_cast<double>(moves.spared.size()) +
                                  eaten * static_cast<double>(moves.eaten.size())) *
                                 static_cast<double>(stacks));
    }
  }

  // Adds the paths on which the hypothesis holds, and returns the chance of that for each cell.
  Rows<double> Conclude(const Layer& last, PileOdds& odds) {
    Rows<double> kept;
    for (const auto& [memory, row] : last) {
      if (memory.RaisesGolem() != golem_.seed.has_value()) continue;
      Pmf whole;
      for (const Cell& cell : row) {
        if constexpr (kIsPlain) {
          whole.Add(certain_, 0, cell, no_combine_, enumerator_);
        } else {
          whole.Add(cell, 0, 1, no_combine_, enumerator_);
        }
      }
      double holds = golem_.seed ? 0 : 1;
      for (const auto& [id, probability] : golem_.risers[memory.boulder ? 1 : 0]) {
        odds.risen[static_cast<SpeciesId>(id)] += whole.Mass() * probability;
        holds += probability;
      }
      odds.combined[memory.affected ? 1 : 0].Add(whole, 0, holds, no_combine_, enumerator_);
      kept[memory].assign(row.size(), holds);
    }
    return kept;
  }

  // From the chance that a path through each cell after a stack is kept, that for each before it.
  // On the way it counts the stack where it survives, as in the forward-backward algorithm.
  Rows<double> Backward(size_t stack, const Layer& before, const Rows<double>& kept_after,
                        PileOdds& odds) {
    const auto appetite = static_cast<size_t>(appetite_);
    Rows<double> kept;
    std::map<std::pair<Memory, Memory>, ByTaste> survivals;
    for (const auto& [memory, row] : before) {
      for (const auto& [next, moves] : MovesOf(stack, memory)) {
        const auto found = kept_after.find(next);
        if (found == kept_after.end()) continue;
        const std::vector<double>& after = found->second;
        std::vector<double>& sums = kept[memory];
        sums.resize(row.size());
        ByTaste& survival = survivals[{memory, next}];
        const ByTaste& spared = moves.spared.at(0);
        for (size_t i = 0; i < row.size(); ++i) {
          sums[i] += Dot(spared, chances_[i][0]) * after[i];
          for (size_t taste = 0; taste < survival.size(); ++taste)
            survival[taste] += row[i] * chances_[i][0][taste] * after[i];
        }
        for (const auto& [units, shares] : moves.eaten) {
          for (size_t i = 0; i < row.size(); ++i)
            sums[i] += Dot(shares, chances_[i][1]) * after[std::min(i + units, appetite)];
        }
        enumerator_.Charge(4 + StepsFor(row.size() * (3 + moves.eaten.size())));
      }
    }
    for (const auto& [effect, values] : *stacks_[stack]) {
      double survival = 0;
      for (const auto& [memory, row] : before) {
        const std::optional<Memory> next = After(stack, memory, effect);
        const auto found = next ? survivals.find({memory, *next}) : survivals.end();
        if (found != survivals.end() && effect.quantity > 0)
          survival += found->second[TasteOf(effect)];
      }
      for (const auto& [value, probability] : values)
        odds.per_stack[value] += probability * survival;
      enumerator_.Charge(std::ssize(before) + std::ssize(values));
    }
    return kept;
  }

  const Hypothesis& golem_;
  std::span<const StackOutcomes* const> stacks_;
  const StackMeasure& measure_;
  BudgetedEnumerator& enumerator_;
  const int32_t appetite_;
  const Pmf::Combine no_combine_;
  const Pmf certain_ = Pmf::Certain(0);
  std::vector<std::array<ByTaste, 2>> chances_;
  std::pair<const StackOutcomes*, bool> moves_are_of_;
  std::map<Memory, std::map<Memory, Moves>> moves_;
};

bool IsPlain(const StackMeasure& measure) { return measure.per_stack || !measure.value; }

}  // namespace

double LeastStepsGiven(const Hypothesis& golem, std::span<const StackOutcomes* const> stacks,
                       const StackMeasure& measure) {
  const int appetite = AppetiteFor(golem, measure);
  double sums = 0;
  int64_t eaten = 0;
  for (const StackOutcomes* const outcomes : stacks) {
    // Each count of units up to the most is a way to be eaten.
    int32_t most = 0;
    for (const auto& [effect, values] : *outcomes)
      most = std::max(most, effect.food ? effect.quantity : 0);
    const int32_t ways =
        outcomes->size() > 1
            ? std::min({most, appetite, static_cast<int32_t>(outcomes->size() / 4)})
            : 1;
    sums += static_cast<double>(eaten + 1) * (3 + ways);
    eaten = std::min<int64_t>(eaten + most, appetite);
  }
  return IsPlain(measure) ? sums / kPlainSumsPerStep : sums;
}

bool FoldGiven(const Hypothesis& golem, std::span<const StackOutcomes* const> stacks,
               const StackMeasure& measure, BudgetedEnumerator& enumerator, PileOdds& odds) {
  return IsPlain(measure) ? GolemFold<double>(golem, stacks, measure, enumerator).AddTo(odds)
                          : GolemFold<Pmf>(golem, stacks, measure, enumerator).AddTo(odds);
}

}  // namespace polyrules
