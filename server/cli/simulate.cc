#include <atomic>
#include <csignal>

#include "server/cli/chunks.h"
#include "server/cli/commands.h"
#include "server/cli/io.h"
#include "server/cli/progress.h"
#include "server/cli/report.h"
#include "server/cli/text.h"

namespace polyrules::cli {
namespace {

std::atomic<bool> interrupt_received = false;

bool Interrupted() { return interrupt_received; }

void CatchInterrupts() {
  struct sigaction action = {};
  action.sa_handler = [](int) { interrupt_received = true; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

absl::StatusOr<Totals> Run(const Backend& backend, const v1::SimulateRequest& request,
                           bool in_batches) {
  const auto watch = [&](const v1::SimulateRequest& chunk, const ChunkedRun::Report& report) {
    return backend.Watch(chunk, Interrupted, report);
  };
  const absl::StatusOr<uint64_t> most_trials = backend.MostTrials();
  if (!most_trials.ok()) return most_trials.status();
  const uint64_t trials = request.trials();
  if (trials == 0 || trials > *most_trials || trials > UINT64_MAX - request.first_trial()) {
    // Its chunks would each pass, so it is sent whole, to be refused in the API's own words.
    const absl::StatusOr<v1::SimulateResponse> whole = backend.Call(api::Simulate, request);
    if (!whole.ok()) return whole.status();
    Totals totals;
    totals.Add(*whole, /*starts_batch=*/true);
    return totals;
  }
  CatchInterrupts();
  ProgressLine progress(trials);
  return SimulateInChunks(request, {.watch = watch,
                                    .progress = [&](uint64_t done) { progress.Update(done); },
                                    .interrupted = Interrupted,
                                    .in_batches = in_batches});
}

}  // namespace

absl::Status Simulate(const Backend& backend, const ScenarioSource& source,
                      v1::SimulateRequest request, Format format, uint64_t most_rows) {
  absl::Status read = ReadScenario(source, backend.limits(), *request.mutable_scenario());
  if (!read.ok()) return read;
  const absl::StatusOr<Totals> totals = Run(backend, request, format == Format::kTable);
  if (!totals.ok()) return totals.status();
  if (totals->trials == 0) return absl::CancelledError("interrupted before any trial finished");
  absl::Status printed = Print(Report(*totals, format, most_rows));
  if (!printed.ok() || !totals->interrupted) return printed;
  return absl::CancelledError("interrupted after " + CountOf(totals->trials, "trial"));
}

}  // namespace polyrules::cli
