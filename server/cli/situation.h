#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/limits.h"

namespace polyrules::cli {

// A scenario as the arguments give it.
struct Situation {
  std::string file;  // May be empty.
  std::vector<std::string> piles;
  uint64_t zaps = 0;
  v1::Scenario flags;  // They override the file.
};

// An error names the file.
absl::Status ReadSituation(const Situation& situation, const api::Limits& limits,
                           v1::Scenario& scenario);

// The same, to be played. Pasted text and --pile give no action, so without one the piles are
// zapped once.
absl::Status ReadScenario(Situation situation, const api::Limits& limits, v1::Scenario& scenario);

}  // namespace polyrules::cli
