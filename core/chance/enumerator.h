#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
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

  // The same for `count` paths that it takes at random, each by its probability. They are the same
  // ones every time.
  bool Probe(int count, absl::FunctionRef<void(Dice&)> rule, absl::FunctionRef<void(double)> visit);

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
  using Branches = std::vector<Branch>;
  // A run of its path's branches.
  struct Fork {
    size_t first = 0;
    size_t end = 0;
    size_t taken = 0;
  };
  struct Path {
    std::vector<Fork> forks;
    Branches branches;
    Dice* at_random = nullptr;  // If set, it picks the branches, and there is just one replay.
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

  bool Walk(Dice* at_random, absl::FunctionRef<void(Dice&)> rule,
            absl::FunctionRef<void(double)> visit);
  // Follows the path, and calls `list` only where that reaches a new fork, to append its branches.
  template <typename List>
  int Take(List list);
  void AddFork(absl::FunctionRef<void(Branches&)> list);
  // The distribution of a draw, in rising order of value.
  Branches Distribution(absl::FunctionRef<int()> draw);
  Branches SumSeries(int tries, absl::FunctionRef<Attempt()> draw);
  Branches SumOf(int count, absl::FunctionRef<int(int)> term);
  // The distribution of the sum of two draws.
  Branches Convolve(const Branches& one, const Branches& other);

  Dice dice_;
  int64_t budget_;
  int64_t steps_ = 0;
  bool gave_up_ = false;
  Path* path_ = nullptr;
  // One for each Run under way, and those of finished ones for the sake of their memory.
  std::vector<std::unique_ptr<Path>> paths_;
  size_t runs_ = 0;
  std::map<std::pair<int, int>, Branches> sums_of_dice_;  // By count and sides.
};

}  // namespace polyrules
