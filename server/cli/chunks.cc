#include "server/cli/chunks.h"

#include <algorithm>

namespace polyrules::cli {
namespace {

constexpr Seconds kChunkTime{0.25};
// Every call pays for validation and outcome tables. The quickest call bounds that cost, and a
// chunk should dwarf it.
constexpr double kTimesOverhead = 20;
constexpr double kMostGrowth = 1000;
constexpr double kLargestChunk = 1e15;

constexpr uint64_t kLeastBatches = 20;
constexpr uint64_t kFirstBatch = 100;

}  // namespace

void Pace::Record(uint64_t trials, Seconds taken) {
  quickest_ = std::min(quickest_, taken);
  const Seconds target = std::max(kChunkTime, quickest_ * kTimesOverhead);
  const double growth = taken * kMostGrowth < target ? kMostGrowth : target / taken;
  const double size = std::clamp(static_cast<double>(trials) * growth, 1.0, kLargestChunk);
  // A chunk that was cut short, at the end of a batch, is no reason to shrink.
  if (growth < 1 || size > static_cast<double>(chunk_)) chunk_ = static_cast<uint64_t>(size);
}

uint64_t BatchSize(uint64_t done, uint64_t trials) {
  const uint64_t largest = std::max<uint64_t>(trials / kLeastBatches, 1);
  return std::min({std::max(kFirstBatch, done / 2), largest, trials - done});
}

absl::StatusOr<Totals> SimulateInChunks(v1::SimulateRequest request, const ChunkedRun& run) {
  const uint64_t trials = request.trials();
  const uint64_t first_trial = request.first_trial();
  Totals totals;
  Pace pace;
  uint64_t batch_end = 0;
  while (totals.trials < trials && !run.interrupted()) {
    const uint64_t done = totals.trials;
    const bool starts_batch = done == batch_end;
    if (starts_batch) batch_end = run.in_batches ? done + BatchSize(done, trials) : trials;
    request.set_first_trial(first_trial + done);
    request.set_trials(std::min(pace.chunk(), batch_end - done));

    const auto start = std::chrono::steady_clock::now();
    const absl::StatusOr<v1::SimulateResponse> chunk = run.simulate(request);
    if (!chunk.ok() && run.interrupted()) break;
    if (!chunk.ok()) return chunk.status();
    if (chunk->trials() != request.trials()) {
      return absl::InternalError("the server played another number of trials than it was asked to");
    }
    pace.Record(request.trials(), std::chrono::steady_clock::now() - start);

    totals.Add(*chunk, starts_batch);
    request.set_seed(totals.provenance.seed());
    request.set_engine(totals.provenance.engine());
    run.progress(totals.trials);
  }
  totals.interrupted = totals.trials < trials;
  return totals;
}

}  // namespace polyrules::cli
