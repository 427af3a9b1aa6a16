#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/analysis/intervals.h"
#include "core/analysis/simulate.h"
#include "core/analysis/tally.h"

namespace polyrules {

// Budgets are in steps, of a tenth of a microsecond or so, and never in time: the same question
// is answered in the same way everywhere. A step also pays for at most a few dozen bytes.
struct OddsBudget {
  int64_t exact_per_tally = 20'000'000;
  int64_t exact_in_all = 3 * exact_per_tally;
  int64_t sampling = exact_per_tally / 2;
};

struct OddsQuestion {
  std::vector<const Tally*> tallies;
  uint64_t seed = 0;  // For the tallies that have to be sampled.
  OddsBudget budget;
  Interrupt interrupt;
};

struct ValueOdds {
  int64_t value = 0;
  double expected = 0;               // A probability, or a count if the tally is per stack.
  std::optional<Interval> interval;  // Only if sampled.
};

struct TallyOdds {
  bool sampled = false;
  std::vector<ValueOdds> values;  // Those that can come up, in rising order.
};

struct OddsAnswer {
  std::vector<TallyOdds> tallies;  // In the order asked.
  // Behind the sampled ones, as in Tallies.
  uint64_t trials = 0;
  Engine engine{};
  std::string why_not_batch;
};

// Exact where the budget allows, and sampled otherwise. Fails with CANCELLED if interrupted, and
// with RESOURCE_EXHAUSTED if the budget doesn't even cover a few trials.
absl::StatusOr<OddsAnswer> ComputeOdds(const Scenario& scenario, const OddsQuestion& question);

}  // namespace polyrules
