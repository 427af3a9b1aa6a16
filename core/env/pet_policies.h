#pragma once

#include <deque>
#include <utility>

#include "absl/status/statusor.h"
#include "core/analysis/advice/pet_policy.h"

namespace polyrules::env {

// The best policy from each start, solved when it is first asked for. Each takes a megabyte or
// more, so only the latest are kept.
class PetPolicies {
 public:
  PetPolicies(Source source, PetValues values, int tries)
      : source_(source), values_(std::move(values)), tries_(tries) {}

  // It lasts until the next call.
  absl::StatusOr<const PetPolicy*> From(const World& start, const StepBudget& budget);

  const PetValues& values() const { return values_; }

 private:
  struct Solved {
    World start;
    PetPolicy policy;
    size_t transitions = 0;
  };

  Source source_;
  PetValues values_;
  int tries_;
  std::deque<Solved> solved_;  // Oldest first.
  size_t transitions_ = 0;
};

}  // namespace polyrules::env
