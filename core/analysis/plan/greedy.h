#pragma once

#include <span>
#include <vector>

#include "core/analysis/plan/price_book.h"

namespace polyrules::plan {

// The policy for inventories too large to search. Each stack is split and stopped by its own
// values, at prices that allow for what the others hold and promise. The portions are then laid out
// in order of their gain.
class GreedyPolicy {
 public:
  GreedyPolicy(Kinds& kinds, Tactics tactics) : kinds_(kinds), book_(kinds, std::move(tactics)) {}

  Move Choose(std::span<const Stack> stacks, Supplies supplies);
  // One stack of each look that is worth an identification now, the best first.
  std::vector<uint32_t> WorthIdentifying(std::span<const Stack> stacks, Supplies supplies);

  PriceBook& book() { return book_; }

 private:
  struct Candidate {
    Portion portion;
    double gain = 0;
    StackValues* values = nullptr;
  };

  std::vector<Candidate> Candidates(Position& position, int charges);
  Layout LayOut(std::span<const Stack> stacks, std::vector<Candidate> candidates, int charges);
  // What a potion should gain if it is saved until the zaps are over.
  double GainOfLastDip(Position& position, const std::vector<Candidate>& candidates,
                       Supplies supplies);

  Kinds& kinds_;
  PriceBook book_;
};

}  // namespace polyrules::plan
