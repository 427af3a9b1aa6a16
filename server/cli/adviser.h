// What the subcommands that give advice share.

#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/cli/options.h"

namespace polyrules::cli {

// A subcommand that sends `request` with the situation filled in, and prints the reply.
// `amend` has the last word on the scenario.
template <typename Request, typename Response>
CLI::App& AddAdviser(CLI::App& app, Arguments& args, const std::string& name,
                     const std::string& help,
                     absl::StatusOr<Response> (*function)(const Request&, const api::Call&),
                     const std::shared_ptr<Request>& request,
                     const std::function<void(v1::Scenario&)>& amend = {}) {
  CLI::App& command =
      AddCommand(app, args, name, help, [&args, function, request, amend](const Backend& backend) {
        absl::Status read =
            ReadSituation(args.situation, backend.limits(), *request->mutable_scenario());
        if (!read.ok()) return read;
        if (amend) amend(*request->mutable_scenario());
        return Show(backend.Call(function, *request), args.output);
      });
  AddSituation(command, args);
  AddReportFormat(command, args);
  AddLimits(command, args.limits);
  return command;
}

template <typename Request>
void AddSeed(CLI::App& command, const std::shared_ptr<Request>& request) {
  AddNumber(command, "--seed", "For what has to be sampled", [request](uint64_t seed) {
    request->set_seed(seed);
  })->default_str("0");
}

}  // namespace polyrules::cli
