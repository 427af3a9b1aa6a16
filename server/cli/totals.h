#ifndef POLYRULES_SERVER_CLI_TOTALS_H_
#define POLYRULES_SERVER_CLI_TOTALS_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "polyrules/v1/rules.pb.h"

namespace polyrules::cli {

// Numbers rising, with 18/01 to 18/** between 18 and 19, and then names alphabetically. Replies
// order names as the game does, but that order can't be rebuilt from chunks that each lack some.
struct ValueOrder {
  bool operator()(const std::string& left, const std::string& right) const;
};

// How often a value came up.
struct Count {
  uint64_t total = 0;
  // By the index of the batch. Kept only for a per-stack tally.
  std::map<size_t, uint64_t> in_batch;

  Count& operator+=(const Count& other);
};

struct Histogram {
  std::string name;
  bool per_stack = false;
  std::map<std::string, Count, ValueOrder> counts;
};

// The sum of the chunks of a run, which is the same however the run was cut.
struct Totals {
  v1::Provenance provenance;
  std::vector<std::string> assumptions;
  uint64_t first_trial = 0;
  uint64_t trials = 0;
  std::vector<uint64_t> batch_trials;
  // In the order asked, each once.
  std::vector<Histogram> histograms;
  bool interrupted = false;

  // Adds the next chunk, as part of the last batch unless it starts one.
  void Add(const v1::SimulateResponse& chunk, bool starts_batch);
};

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_TOTALS_H_
