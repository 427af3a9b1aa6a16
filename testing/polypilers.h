// Realistic inventories, and players who polypile them by the rules.

#pragma once

#include <string>
#include <vector>

#include "polyrules/v1/plan.pb.h"

namespace polyrules {

struct SampleInventory {
  std::string name;
  v1::PlanRequest request;  // Everything in it is identified, and the player can identify all.
};

std::vector<SampleInventory> SampleInventories();

struct Estimate {
  double mean = 0;
  double error = 0;  // The standard one.
};

// The value that a plan predicts, and what it and the best simple policy achieve. Each sees only
// what the request lets it identify, keeps out what may well be a treasure, and gets the same holy
// water.
//
// A simple policy spreads over a line all that isn't known to be wanted. They differ in the length
// of the line, in laying stacks whole or in threes, and in zapping or keeping a look that may be
// wanted.
struct Contest {
  Estimate predicted;
  Estimate planner;
  Estimate simple;
  double upper_bound = 0;
};

Contest HoldContest(const v1::PlanRequest& request, uint64_t trials);

}  // namespace polyrules
