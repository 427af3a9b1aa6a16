// What became of some requests.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace polyrules::load {

class Latencies {
 public:
  void Add(double milliseconds) { samples_.push_back(static_cast<float>(milliseconds)); }
  // By nearest rank, so it is a time that was measured. NaN if there is none.
  double Percentile(double percent) const;

 private:
  // Their order means nothing, and finding a rank changes it.
  mutable std::vector<float> samples_;
};

// Each request that is sent ends in just one of the other counts.
struct Score {
  uint64_t sent = 0;
  uint64_t right = 0;
  uint64_t wrong = 0;
  // Never answered: the connection or the stream ended, or the generator gave up waiting.
  uint64_t lost = 0;
  // A right reply past its deadline counts as DEADLINE_EXCEEDED.
  std::map<absl::StatusCode, uint64_t> errors;
  // Of the right replies, from when each request was due.
  Latencies latencies;

  void CountFailure(absl::StatusCode code);
  // Such as "RESOURCE_EXHAUSTED=3", or "none".
  std::string DescribeErrors() const;
};

// Adds up the scores of a run.
class RunTotals {
 public:
  void Add(const Score& score);
  // Prints the sums. A busy server may refuse calls or miss deadlines, but any other error fails
  // the run, as does a wrong or lost reply, or having no right one.
  absl::Status Report() const;

 private:
  Score total_;
};

}  // namespace polyrules::load
