// The load generator's command line.

#include <cstdio>
#include <exception>
#include <iostream>
#include <string>

#include "CLI/CLI.hpp"
#include "bench/load/echo.h"
#include "bench/load/modes.h"

namespace polyrules::load {
namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

template <typename Number>
void AddNumber(CLI::App& mode, const std::string& name, Number& value, const std::string& help,
               double least = 1, double most = 1e6) {
  mode.add_option(name, value, help)
      ->check(CLI::Range(least, most).description(""))
      ->capture_default_str();
}

void AddSeconds(CLI::App& mode, const std::string& name, double& value, const std::string& help) {
  AddNumber(mode, name, value, help, 0.01);
}

void AddTrials(CLI::App& mode, const std::string& name, uint64_t& value, const std::string& help) {
  AddNumber(mode, name, value, help, 1, 1e10);
}

CLI::App& AddMode(CLI::App& app, const std::string& name, const std::string& help,
                  CommonOptions& common) {
  CLI::App& mode = *app.add_subcommand(name, help);
  AddNumber(mode, "--connections", common.connections, "Connections to spread the load over");
  AddSeconds(mode, "--patience", common.drain_seconds,
             "Seconds until the last replies count as lost");
  mode.add_option("--seed", common.seed, "Of the requests and their times")->capture_default_str();
  mode.add_flag("--wrong-seeds", common.wrong_seeds,
                "Expect other seeds' replies, to see the check fail");
  mode.add_option("--serve-flag", common.serve_flags,
                  "For the server that is started: --serve-flag=--NAME=VALUE");
  mode.add_option("--server-log", common.server_log, "Append that server's log to this file");
  return mode;
}

void AddRemoteFlags(CLI::App& mode, CommonOptions& common) {
  CLI::Option* server =
      mode.add_option("--server", common.server, "HOST:PORT. Default: start one on loopback")
          ->excludes("--serve-flag", "--server-log");
  auto& security = common.security;
  mode.add_flag("--tls", security.tls, "Use TLS, trusting the system's authorities")->needs(server);
  mode.add_option("--tls-ca", security.ca, "Use TLS, trusting this PEM file")->needs(server);
  mode.add_option("--tls-cert", security.certificate, "The client's certificate, for mutual TLS")
      ->needs(server);
  mode.add_option("--tls-key", security.key, "Its private key")->needs(server);
  mode.add_option("--token-file", security.token_file, "A file with a bearer token")->needs(server);
  mode.add_flag("--insecure", security.insecure, "Send the token in the clear beyond loopback")
      ->needs(server);
}

void AddCrowd(CLI::App& mode, Crowd& crowd) {
  AddNumber(mode, "--bots", crowd.bots, "Each holds a session and calls Apply", 0);
  AddNumber(mode, "--trainers", crowd.trainers, "Each calls ApplyBatch and Simulate", 0);
  AddNumber(mode, "--planners", crowd.planners, "Each calls Plan and Odds", 0);
  AddTrials(mode, "--trials", crowd.trials, "Of each simulation");
}

CLI::App& AddMix(CLI::App& app, CommonOptions& common, MixOptions& options) {
  CLI::App& mode =
      AddMode(app, "mix", "Bots, trainers and planners at once, in an open loop", common);
  AddRemoteFlags(mode, common);
  AddSeconds(mode, "--seconds", options.seconds, "How long");
  AddCrowd(mode, options.crowd);
  return mode;
}

CLI::App& AddChaos(CLI::App& app, CommonOptions& common, ChaosOptions& options) {
  CLI::App& mode =
      AddMode(app, "chaos",
              "That crowd on two replicas that stop, die, freeze and lose connections", common);
  AddSeconds(mode, "--seconds", options.seconds, "How long");
  AddCrowd(mode, options.crowd);
  AddSeconds(mode, "--fault-interval", options.faults.interval,
             "Mean seconds that a replica runs between faults, and between cuts");
  AddSeconds(mode, "--longest-freeze", options.faults.longest_freeze, "In seconds");
  mode.add_flag("--only-stops", options.faults.only_stops, "No fault but SIGTERM");
  return mode;
}

// It has no --server, because it must read the server's CPU clock.
CLI::App& AddCeiling(CLI::App& app, CommonOptions& common, CeilingOptions& options) {
  CLI::App& mode =
      AddMode(app, "ceiling", "CPU for a call, against bare gRPC and the bare engine", common);
  AddSeconds(mode, "--seconds", options.seconds, "Of each repetition of each measurement");
  AddNumber(mode, "--repetitions", options.repetitions, "To take the median of");
  AddNumber(mode, "--in-flight", options.in_flight, "Small calls or sessions at once");
  AddTrials(mode, "--trials", options.trials, "Of each simulation");
  return mode;
}

CLI::App& AddSoak(CLI::App& app, CommonOptions& common, SoakOptions& options) {
  CLI::App& mode =
      AddMode(app, "soak", "Memory and CPU with many sessions for a long time", common);
  AddRemoteFlags(mode, common);
  AddSeconds(mode, "--seconds", options.seconds, "How long");
  AddNumber(mode, "--sessions", options.sessions, "How many");
  AddSeconds(mode, "--usual-seconds", options.usual_seconds, "Of the run to compare with");
  AddNumber(mode, "--usual-sessions", options.usual_sessions, "In that run");
  AddNumber(mode, "--rate", options.rate, "Commands a second in each session", 0.01);
  AddSeconds(mode, "--interval", options.interval, "Seconds between readings of memory");
  return mode;
}

CLI::App& AddSaturation(CLI::App& app, CommonOptions& common, SaturationOptions& options) {
  CLI::App& mode =
      AddMode(app, "saturation", "Small calls beside a full pool, and twice the peak load", common);
  AddRemoteFlags(mode, common);
  AddSeconds(mode, "--seconds", options.seconds, "Of each row, over all its repetitions");
  AddNumber(mode, "--repetitions", options.repetitions, "Of the overload, to take the median of");
  AddNumber(mode, "--rate", options.rate, "Of Apply, and of session commands, a second");
  AddNumber(mode, "--simulations", options.simulations, "In flight, to fill the pool");
  AddTrials(mode, "--long-trials", options.long_trials, "Of each of those");
  AddTrials(mode, "--trials", options.trials, "Of each simulation in the overload");
  AddSeconds(mode, "--deadline", options.deadline, "Seconds within which a reply is useful");
  return mode;
}

int Main(int argc, char** argv) {
  CLI::App app("Loads a polyrules server, and checks its replies against the in-process engine.");
  app.require_subcommand(1);
  CommonOptions common;
  MixOptions mix;
  ChaosOptions chaos;
  CeilingOptions ceiling;
  SoakOptions soak;
  SaturationOptions saturation;
  absl::Status status;
  AddMix(app, common, mix).callback([&] { status = RunMix(common, mix); });
  AddChaos(app, common, chaos).callback([&] { status = RunChaos(common, chaos); });
  AddCeiling(app, common, ceiling).callback([&] { status = RunCeiling(common, ceiling); });
  AddSoak(app, common, soak).callback([&] { status = RunSoak(common, soak); });
  AddSaturation(app, common, saturation).callback([&] {
    status = RunSaturation(common, saturation);
  });
  app.add_subcommand("echo", "Be the bare gRPC server that ceiling starts")->callback([&] {
    status = ServeEcho();
  });
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  if (status.ok()) return 0;
  std::cerr << "polyrules_load: " << status.message() << '\n';
  return kFailed;
}

}  // namespace

}  // namespace polyrules::load

int main(int argc, char** argv) {
  // A run takes minutes, so its method should show at once even through a pipe.
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    return polyrules::load::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "polyrules_load: " << error.what() << '\n';
    return polyrules::load::kFailed;
  }
}
