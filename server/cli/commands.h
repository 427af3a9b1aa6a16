#ifndef POLYRULES_SERVER_CLI_COMMANDS_H_
#define POLYRULES_SERVER_CLI_COMMANDS_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "polyrules/v1/plan.pb.h"
#include "polyrules/v1/rules.pb.h"
#include "server/cli/backend.h"
#include "server/cli/io.h"
#include "server/cli/report.h"
#include "server/cli/situation.h"
#include "server/grpc/address.h"
#include "server/grpc/options.h"

// What each subcommand does, once main.cc has read its arguments.
namespace polyrules::cli {

// Until SIGINT or SIGTERM.
absl::Status Serve(const rpc::ServerOptions& options);

// The request's scenario comes from `source`.
absl::Status Apply(const Backend& backend, const ScenarioSource& source, v1::ApplyRequest request,
                   Format format);

// Likewise. After Ctrl-C it prints what there is, and returns CANCELLED.
absl::Status Simulate(const Backend& backend, const ScenarioSource& source,
                      v1::SimulateRequest request, Format format, uint64_t most_rows);

absl::Status Odds(const Backend& backend, const ScenarioSource& source, v1::OddsRequest request,
                  Format format, uint64_t most_rows);

absl::Status Plan(const Backend& backend, const Situation& situation, v1::PlanRequest request,
                  Format format);

// The request's text comes from `file`.
absl::Status Parse(const Backend& backend, const std::string& file, v1::ParseRequest request,
                   Format format);

absl::Status List(const Backend& backend, const v1::ListRulesetsRequest& request, Format format);
absl::Status List(const Backend& backend, const v1::ListTalliesRequest& request, Format format);
absl::Status List(const Backend& backend, const v1::ListObjectsRequest& request, Format format);
absl::Status List(const Backend& backend, const v1::ListSpeciesRequest& request, Format format);

}  // namespace polyrules::cli

#endif  // POLYRULES_SERVER_CLI_COMMANDS_H_
