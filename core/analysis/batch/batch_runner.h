#pragma once

#include <memory>
#include <span>

#include "core/analysis/batch/outcome_tables.h"
#include "core/analysis/runner.h"
#include "core/analysis/simulate.h"

namespace polyrules {

// The tables for a simulation. Fails with FAILED_PRECONDITION, saying why, if the batch engine
// doesn't cover the scenario or can't count one of the tallies.
absl::StatusOr<OutcomeTables> BuildTablesFor(const Scenario& scenario,
                                             std::span<const Tally* const> tallies);

// The batch engine: it draws whole outcomes from the tables, for a block of trials at a time.
// Both arguments must outlive it.
std::unique_ptr<Runner> MakeBatchRunner(const OutcomeTables& tables, const Simulation& simulation);

}  // namespace polyrules
