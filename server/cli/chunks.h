#ifndef POLYRULES_SERVER_CLI_CHUNKS_H_
#define POLYRULES_SERVER_CLI_CHUNKS_H_

#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "polyrules/v1/rules.pb.h"
#include "server/cli/totals.h"

// A simulation whose progress is followed, so that there is something to print after Ctrl-C.

namespace polyrules::cli {

// The size of the batch that starts after `done` trials. There are at least 20 batches, given as
// many trials, and early ones are small in case the run is interrupted. Batches
// don't depend on the clock, so neither do the intervals that come from them.
uint64_t BatchSize(uint64_t done, uint64_t trials);

struct ChunkedRun {
  using Report = std::function<void(const v1::SimulateResponse&)>;

  // As the RPC WatchSimulation.
  std::function<absl::Status(const v1::SimulateRequest&, const Report&)> watch;
  // Told the number of trials done.
  std::function<void(uint64_t)> progress;
  std::function<bool()> interrupted;
  // Whether to keep batches apart, which costs more calls.
  bool in_batches = false;
};

// Runs the request's trials, or those that finish before an interruption.
absl::StatusOr<Totals> SimulateInChunks(v1::SimulateRequest request, const ChunkedRun& run);

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_CHUNKS_H_
