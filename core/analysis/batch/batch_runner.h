#pragma once

#include <memory>

#include "core/analysis/batch/outcome_tables.h"
#include "core/analysis/runner.h"
#include "core/analysis/simulate.h"

namespace polyrules {

// The batch engine: it draws whole outcomes from the tables, for a block of trials at a time.
// Both arguments must outlive it.
std::unique_ptr<Runner> MakeBatchRunner(const OutcomeTables& tables, const Simulation& simulation);

}  // namespace polyrules
