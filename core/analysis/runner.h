#pragma once

#include <cstdint>
#include <vector>

#include "core/analysis/histogram.h"

namespace polyrules {

// One thread's share of a simulation, by either engine.
class Runner {
 public:
  virtual ~Runner() = default;

  // The fewest trials that it runs at full speed.
  virtual uint64_t grain() const = 0;

  // Plays and counts these trials. Returns false if it was interrupted.
  virtual bool Run(uint64_t first_trial, uint64_t trials) = 0;

  // What it has counted since it was last asked, in the order of the simulation's tallies.
  virtual std::vector<Histogram> TakeCounts() = 0;
};

}  // namespace polyrules
