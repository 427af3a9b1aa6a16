// Realistic inventories, and players who polypile them by the rules.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/api/read/plan.h"

namespace polyrules {

struct SampleInventory {
  std::string name;
  v1::PlanRequest request;  // Everything in it is identified.
};

std::vector<SampleInventory> SampleInventories();

struct Estimate {
  double mean = 0;
  double error = 0;  // The standard one.
};

// The value that a plan predicts, and what it and the spoilers' advice achieve. That advice is to
// spread the fodder over a line and zap all that isn't wanted yet; the length of the line is the
// one that does best. Both get the same holy water.
struct Contest {
  Estimate predicted;
  Estimate planner;
  Estimate spoiler;
  double upper_bound = 0;
};

Contest HoldContest(const v1::PlanRequest& request, uint64_t trials);

}  // namespace polyrules
