#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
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
  static constexpr int kUndrawn = -1;

  // Nothing if the draws' options differ in so many ways that the table would be too large.
  static std::optional<DistinctDraw> Of(const std::vector<Options>& draws);

  size_t size() const { return kind_of_.size(); }
  // Whether there are values enough to go round. Nothing else may be called otherwise.
  bool is_possible() const { return ways_[states_ - 1] > 0; }

  // For a sampler. Calls `take` with each draw and the index of its option. True to 2^-30.
  void Sample(Dice& dice, absl::FunctionRef<void(size_t, int)> take) const;

  // For an enumeration, which makes some of the draws independently: what the chance of those
  // options is to be multiplied by.
  double Correction(std::span<const int> options) const;
  // The same where only one is made, which is known beforehand.
  double Correction(size_t draw, int option) const {
    return kinds_[kind_of_[draw]].corrections[option];
  }
  // Roughly how many multiplications the first may take.
  size_t cost() const { return ways_.size(); }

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

  // For each value and each state up to `last`, the chance that independent draws all differ and
  // give only that value or later ones, none of them `taken`.
  std::vector<double> Ways(size_t last, const std::vector<bool>& taken) const;
  // The part of that in which a draw of this kind gives this value.
  double WaysBy(const Kind& kind, size_t value, size_t state, const double* later) const;
  void FindCorrections();

  std::vector<Kind> kinds_;
  std::vector<size_t> kind_of_;
  size_t values_ = 0;
  size_t states_ = 1;
  std::vector<double> ways_;
};

}  // namespace polyrules
