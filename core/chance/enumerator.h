#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "core/chance/dice.h"

namespace polyrules {

// Replays a rule down every branch of its rolls, depth first.
class Enumerator final : private Chooser {
 public:
  // The budget is in steps, over all calls of Run: a replay, a branch listed, or a few dozen rolls.
  Enumerator(Details wanted, int64_t budget) : dice_(*this, wanted), budget_(budget) {}
  Enumerator(const Enumerator&) = delete;
  Enumerator& operator=(const Enumerator&) = delete;

  // Calls `rule` once for each path, and then `visit` with that path's probability. `rule` must
  // start from the same state each time. Returns false, midway, once the budget is spent.
  bool Run(absl::FunctionRef<void(Dice&)> rule, absl::FunctionRef<void(double)> visit);

  // For a caller whose replays, or whose work between them, cost more than the usual step.
  void Charge(int64_t steps) { steps_ += steps; }
  void Want(Details wanted) { dice_ = Dice(*this, wanted); }
  void GiveUp() { gave_up_ = true; }
  bool is_spent() const { return gave_up_ || steps_ > budget_; }
  int64_t steps_taken() const { return steps_; }
  int64_t budget_left() const { return budget_ - steps_; }

 private:
  struct Branch {
    int value = 0;
    double probability = 0;
  };
  struct Fork {
    std::vector<Branch> branches;
    size_t taken = 0;
  };
  struct Path {
    std::vector<Fork> forks;
    size_t depth = 0;
    double width = 1;  // How many paths there would be if all forked as this one does.
    double probability = 1;
  };

  bool Happens(double probability) override;
  int Between(int low, int high) override;
  int Sum(int count, int sides) override;
  std::optional<int> Among(Tickets tickets, absl::FunctionRef<bool(int)> accept) override;
  Attempt FirstAccepted(int tries, absl::FunctionRef<Attempt()> draw) override;

  int Total(int count, absl::FunctionRef<int(int)> term) override;

  // Follows the path, and calls `list` only where that reaches a new fork.
  int Take(absl::FunctionRef<std::vector<Branch>()> list);
  // The distribution of a draw, in rising order of value.
  std::vector<Branch> Distribution(absl::FunctionRef<int()> draw);
  std::vector<Branch> SumSeries(int tries, absl::FunctionRef<Attempt()> draw);
  // The distribution of the sum of two draws.
  std::vector<Branch> Convolve(const std::vector<Branch>& one, const std::vector<Branch>& other);

  Dice dice_;
  int64_t budget_;
  int64_t steps_ = 0;
  bool gave_up_ = false;
  Path* path_ = nullptr;
};

}  // namespace polyrules
