#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/analysis/simulate.h"

namespace polyrules {

using Counts = std::map<int64_t, uint64_t>;

std::vector<const Tally*> Named(const std::vector<std::string>& names);

// Aborts if the simulation fails.
std::vector<Counts> Count(const Scenario& scenario, const Simulation& simulation);

// How many standard deviations apart the two counts of the most surprising value are, for samples
// of equal size. Between samples of one distribution it is below 5 nearly always.
double Surprise(const Counts& one, const Counts& other);

}  // namespace polyrules
