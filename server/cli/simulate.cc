#include <atomic>
#include <csignal>

#include "server/cli/commands.h"
#include "server/cli/io.h"
#include "server/cli/progress.h"
#include "server/report/figures.h"
#include "server/report/replies.h"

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

// The whole run, or as much of it as was reported before Ctrl-C.
absl::StatusOr<v1::SimulateResponse> Follow(const Backend& backend,
                                            const v1::SimulateRequest& request) {
  CatchInterrupts();
  ProgressLine progress(request.trials());
  v1::SimulateResponse latest;
  absl::Status status = backend.Watch(request, Interrupted, [&](const auto& so_far) {
    latest = so_far;
    progress.Update(so_far.trials());
  });
  if (!status.ok() && !Interrupted()) return status;
  if (latest.trials() == 0) return absl::CancelledError("interrupted before any trial finished");
  return latest;
}

}  // namespace

absl::Status Simulate(const Backend& backend, const Situation& source, v1::SimulateRequest request,
                      const Output& output) {
  absl::Status read = ReadScenario(source, backend.limits(), *request.mutable_scenario());
  if (!read.ok()) return read;
  const absl::StatusOr<v1::SimulateResponse> reply = Follow(backend, request);
  if (!reply.ok()) return reply.status();
  const bool interrupted = reply->trials() < request.trials();
  absl::Status printed;
  if (output.format == Format::kTable) {
    report::Report table = report::LayOut(*reply, output.most_rows);
    if (interrupted) table.title += ", interrupted";
    printed = Print(report::ToText(table));
  } else {
    printed = Print(output.format == Format::kJson ? report::Json(*reply, interrupted)
                                                   : report::ToCsv(report::Records(*reply)));
  }
  if (!printed.ok() || !interrupted) return printed;
  return absl::CancelledError("interrupted after " + report::CountOf(reply->trials(), "trial"));
}

}  // namespace polyrules::cli
