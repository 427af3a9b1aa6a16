#pragma once

// The best play of a small stash whose types are all known, by memoised expectimax.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "absl/status/statusor.h"
#include "core/env/stash/moves.h"

namespace polyrules::env::stash {

inline constexpr size_t kMostSearchedSlots = 4;

// Whether the stacks fit, two units to a square, on the squares that a beam is sure to reach. No
// golem can rise from those, and no other layout does better, so a search needs only choose which
// stacks to lay.
bool CanBeSearched(const State& state);

// Visits all that the move can lead to, by the very code that plays it.
absl::Status ForEachOutcome(const State& state, Move move, const StepBudget& budget,
                            absl::FunctionRef<void(double chance, const State&, StepResult)> visit);

// For the states of one wish list, which can all be searched. After a failure it is of no use.
class Search {
 public:
  explicit Search(const State& state);

  bool IsFor(const State& state) const {
    return std::ranges::equal(state.wish_list(), start_.wish_list());
  }

  size_t nodes() const { return solved_.size(); }

  // The mean of the rewards to come, and the move that gets it. On a tie it does less.
  absl::StatusOr<double> Value(const State& state, const StepBudget& budget,
                               std::span<uint8_t> move = {});
  absl::StatusOr<double> ActionValue(const State& state, Move move, const StepBudget& budget);

 private:
  struct Slot {
    uint32_t bits = 0;  // A Stack's, of the first type that fares and counts alike.
    ObjectId original{};
    uint16_t is_laid = 0;  // The beam has yet to hit it.

    auto operator<=>(const Slot&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
  };
  struct Node {
    std::array<Slot, kMostSearchedSlots> slots;
    uint8_t least = 0, most = 0, holy_water = 0, potions = 0, fixes = 0;
    std::array<uint8_t, 3> unused{};

    bool operator==(const Node&) const = default;
    template <typename Hash>
    friend Hash AbslHashValue(Hash hash, const Node& node) {
      return Hash::combine_contiguous(std::move(hash), reinterpret_cast<const char*>(&node),
                                      sizeof(node));
    }
  };
  struct Result {
    Slot slot;
    double chance = 0;
  };
  // What a hit makes of a stack, and what a dip does.
  struct Results {
    std::vector<Result> of_hit;
    std::vector<Result> of_dip;
  };
  struct Option {
    double value = 0;
    uint8_t choice = kKeep;  // 1 is a zap.
    uint32_t slots = 0;      // A bit for each that it is made for.
  };

  Slot SlotOf(Stack stack, ObjectId original) const;
  Node NodeOf(const State& state) const;
  const Results& ResultsOf(Slot slot);
  double Worth(const Node& node) const;
  // Of the stash at the end.
  double Solve(Node node);
  double Mean(Node node, size_t slot, std::span<const Result> results);
  Option BestOption(const Node& node);
  void TrySupplies(const Node& node, size_t slot, Option& best);
  bool IsSpent();

  State start_;
  std::vector<ObjectId> stand_ins_;  // By type.
  absl::node_hash_map<uint64_t, Results> results_;
  absl::flat_hash_map<Node, double> solved_;
  const StepBudget* budget_ = nullptr;
  int64_t steps_ = 0;
  bool is_spent_ = false;
};

}  // namespace polyrules::env::stash
