#pragma once

#include "absl/status/status.h"
#include "polyrules/v1/rules.pb.h"
#include "server/cli/backend.h"
#include "server/cli/io.h"
#include "server/cli/output.h"
#include "server/cli/situation.h"
#include "server/runtime/options.h"

// The subcommands that do more than make one call and show its reply.
namespace polyrules::cli {

// Until SIGINT or SIGTERM.
absl::Status Serve(const rpc::ServerOptions& options);
// Likewise, but only HTTP, on loopback.
absl::Status ServePage(uint16_t port, const api::Limits& limits);

// The request's scenario comes from `source`.
absl::Status Apply(const Backend& backend, const Situation& source, v1::ApplyRequest request,
                   Format format);

// Likewise. After Ctrl-C it prints what there is, and returns CANCELLED.
absl::Status Simulate(const Backend& backend, const Situation& source, v1::SimulateRequest request,
                      const Output& output);

}  // namespace polyrules::cli
