#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"

namespace polyrules {

class Dice;

// Several weighted draws, on the condition that no two give the same value. That is how a shuffle
// deals types to looks: unlike drawing one after another, it doesn't depend on their order.
class DistinctDraw {
 public:
  struct Option {
    int value = 0;
    int weight = 0;

    bool operator==(const Option&) const = default;
  };
  using Options = std::vector<Option>;  // Of one draw, each with its own value.

  // Nothing if the draws' options differ in so many ways that the table would be too large.
  static std::optional<DistinctDraw> Of(const std::vector<Options>& draws);

  size_t size() const { return kind_of_.size(); }
  // Whether there are values enough to go round. Nothing else may be called otherwise.
  bool is_possible() const { return ways_[states_ - 1] > 0; }

  // For a sampler. Calls `take` with each draw and the index of its option. True to 2^-30.
  void Sample(Dice& dice, absl::FunctionRef<void(size_t, int)> take) const;

  // The same as a Markov chain, for the batch engine. Each of its deals gives a value to any one of
  // a group of alike draws, and leads to a higher stage. After `size()` of them none is left.
  struct Deal {
    size_t group = 0;
    size_t dealt = 0;  // To that group, before this.
    int option = 0;
    double chance = 0;
    size_t next_stage = 0;
  };
  std::vector<std::vector<size_t>> AlikeDraws() const;
  size_t first_stage() const { return states_ - 1; }
  std::vector<Deal> DealsFrom(size_t stage) const;

  // What the other draws do to the chance of one option.
  double Correction(size_t draw, int option) const {
    return kinds_[kind_of_[draw]].corrections[option];
  }

  // For each draw, a class for each of its options, from 0; or nothing if it is of no interest.
  using Classes = std::vector<std::vector<int>>;
  // The chance of each way in which the draws can fall into their classes. Its index has a digit
  // for each draw that has any, the first lowest.
  std::vector<double> JointChances(const Classes& classes) const;
  // How many numbers that keeps, each of which it visits once for each value.
  double JointSize(const Classes& classes) const;
  size_t values() const { return values_; }

 private:
  // Draws with the same options. A state counts how many of each kind are left, in mixed radix.
  struct Kind {
    std::vector<size_t> draws;
    std::vector<double> shares;  // By value, as are the next.
    std::vector<int> options;
    std::vector<size_t> values;  // By option, as are the next.
    std::vector<double> corrections;
    size_t stride = 0;

    size_t LeftIn(size_t state) const { return state / stride % (draws.size() + 1); }
  };

  // For each value and each state, the chance that independent draws all differ and give only that
  // value or later ones.
  std::vector<double> Ways() const;
  // The part of that in which a draw of this kind gives this value.
  double WaysBy(const Kind& kind, size_t value, size_t state, const double* later) const;
  void FindCorrections();

  // A place in the state of JointChances: one draw's class, or how many of a kind's others are
  // made.
  struct Digit {
    const Kind* kind = nullptr;
    const std::vector<int>* classes = nullptr;  // Then the digit is 0, or 1 more than the class.
    size_t base = 0;
  };
  std::vector<Digit> DigitsOf(const Classes& classes) const;

  std::vector<Kind> kinds_;
  std::vector<size_t> kind_of_;
  size_t values_ = 0;
  size_t states_ = 1;
  std::vector<double> ways_;
};

}  // namespace polyrules
