#pragma once

#include <span>

#include "core/analysis/plan/expectimax.h"
#include "core/analysis/plan/greedy.h"

namespace polyrules::plan {

// What a player does who asks the planner before each move.
struct Policy {
  Move Choose(std::span<const Stack> stacks, Supplies supplies) const {
    if (search != nullptr) {
      if (std::optional<Expectimax::Choice> choice = search->Choose(stacks, supplies))
        return std::move(choice->move);
    }
    return greedy->Choose(stacks, supplies);
  }

  GreedyPolicy* greedy = nullptr;
  Expectimax* search = nullptr;  // If the problem is small enough.
};

}  // namespace polyrules::plan
