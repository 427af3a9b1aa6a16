#ifndef POLYRULES_SERVER_CLI_CHUNKS_H_
#define POLYRULES_SERVER_CLI_CHUNKS_H_

#include <chrono>
#include <cstdint>
#include <functional>

#include "absl/status/statusor.h"
#include "polyrules/v1/rules.pb.h"
#include "server/cli/totals.h"

// A simulation as a series of short calls, so that there is progress to show and something to print
// after Ctrl-C.
namespace polyrules::cli {

using Seconds = std::chrono::duration<double>;

// Sizes chunks to take about a quarter of a second.
class Pace {
 public:
  uint64_t chunk() const { return chunk_; }
  void Record(uint64_t trials, Seconds taken);

 private:
  uint64_t chunk_ = 1;
  Seconds quickest_ = Seconds::max();
};

// The size of the batch that starts after `done` trials. There are at least 20 batches, given as
// many trials, and early ones are small in case the run is interrupted. Unlike chunks, batches
// don't depend on the clock, so neither do the intervals that come from them.
uint64_t BatchSize(uint64_t done, uint64_t trials);

struct ChunkedRun {
  std::function<absl::StatusOr<v1::SimulateResponse>(const v1::SimulateRequest&)> simulate;
  // Told the number of trials done, after each chunk.
  std::function<void(uint64_t)> progress;
  std::function<bool()> interrupted;
  // Whether to keep batches apart, which costs more calls.
  bool in_batches = false;
};

// Runs the request's trials, or those that finish before an interruption.
absl::StatusOr<Totals> SimulateInChunks(v1::SimulateRequest request, const ChunkedRun& run);

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_CHUNKS_H_
