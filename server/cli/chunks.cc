#include "server/cli/chunks.h"

#include <algorithm>

namespace polyrules::cli {
namespace {

constexpr uint64_t kLeastBatches = 20;
constexpr uint64_t kFirstBatch = 100;

}  // namespace

uint64_t BatchSize(uint64_t done, uint64_t trials) {
  const uint64_t largest = std::max<uint64_t>(trials / kLeastBatches, 1);
  return std::min({std::max(kFirstBatch, done / 2), largest, trials - done});
}

absl::StatusOr<Totals> SimulateInChunks(v1::SimulateRequest request, const ChunkedRun& run) {
  const uint64_t trials = request.trials();
  const uint64_t first_trial = request.first_trial();
  Totals totals;
  while (totals.trials < trials && !run.interrupted()) {
    const uint64_t done = totals.trials;
    request.set_first_trial(first_trial + done);
    request.set_trials(run.in_batches ? BatchSize(done, trials) : trials);
    v1::SimulateResponse latest;
    const absl::Status status = run.watch(request, [&](const v1::SimulateResponse& so_far) {
      latest = so_far;
      run.progress(done + so_far.trials());
    });
    if (!status.ok() && !run.interrupted()) return status;
    if (status.ok() && latest.trials() != request.trials()) {
      return absl::InternalError("the server played another number of trials than it was asked to");
    }
    if (latest.trials() > 0) totals.Add(latest, /*starts_batch=*/true);
    request.set_seed(totals.provenance.seed());
    request.set_engine(totals.provenance.engine());
  }
  totals.interrupted = totals.trials < trials;
  return totals;
}

}  // namespace polyrules::cli
