// The subcommands and their arguments.

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/str_cat.h"
#include "server/api/version.h"
#include "server/cli/commands.h"
#include "server/cli/io.h"
#include "server/cli/options.h"

namespace polyrules::cli {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;
constexpr int kExitInterrupted = 130;

constexpr uint64_t kDefaultTrials = 100'000;

template <typename Request>
void AddScenario(CLI::App& command, Arguments& args, Request& request) {
  AddSituationWithActions(command, args);
  AddNumber(command, "--seed", "Repeats a random result; the one used is printed",
            [&request](uint64_t seed) { request.set_seed(seed); });
  AddLimits(command, args.limits);
}

// What to count, and how to show it.
template <typename Request>
void AddQuestion(CLI::App& command, Arguments& args, Request& request) {
  command
      .add_option_function<std::vector<std::string>>(
          "--tally",
          [&request](const auto& names) {
            *request.mutable_tallies() = {names.begin(), names.end()};
          },
          "What to count; see `polyrules tallies`. By default, what suits the actions")
      ->type_name("NAME")
      ->delimiter(',')
      ->allow_extra_args(false);
  AddTexts(command, "--want", "A goal whose chance is wanted, such as \"2 magic markers\"",
           [&request](const std::string& goal) { request.add_goals()->set_text(goal); })
      ->type_name("GOAL");
  AddReportFormat(command, args);
  AddRows(command, args, "Most rows of a tally in the table");
}

void AddApply(CLI::App& app, Arguments& args) {
  CLI::App& command = AddCommand(
      app, args, "apply", "Play one trial and tell what happens", [&args](const Backend& backend) {
        return Apply(backend, args.situation, args.apply, args.output.format);
      });
  AddScenario(command, args, args.apply);
  AddNumber(command, "--trial", "Which of the seed's trials", [&args](uint64_t trial) {
    args.apply.set_trial(trial);
  })->default_str("0");
  AddFormat(command, args, "A story, the whole reply, or the end state as a scenario",
            {{"log", Format::kLog}, {"json", Format::kJson}, {"state", Format::kState}});
}

void AddSimulate(CLI::App& app, Arguments& args) {
  CLI::App& command =
      AddCommand(app, args, "simulate", "Tally many trials", [&args](const Backend& backend) {
        return Simulate(backend, args.situation, args.simulate, args.output);
      });
  v1::SimulateRequest& request = args.simulate;
  AddScenario(command, args, request);
  request.set_trials(kDefaultTrials);
  AddNumber(command, "--trials", "How many, such as 5000, 1_000_000 or 1e9",
            [&request](uint64_t trials) { request.set_trials(trials); })
      ->default_str(std::to_string(kDefaultTrials));
  AddNumber(command, "--first-trial", "Where in the seed's trials to start",
            [&request](uint64_t first) { request.set_first_trial(first); })
      ->default_str("0");
  AddNumber(
      command, "--threads", "At most this many; by default, one a core",
      [&request](uint64_t threads) { request.set_threads(static_cast<uint32_t>(threads)); }, 0,
      UINT32_MAX);
  AddChoice<v1::Engine>(
      command, "--engine", "Auto is batch wherever that applies",
      {{"auto", v1::ENGINE_AUTO}, {"scalar", v1::ENGINE_SCALAR}, {"batch", v1::ENGINE_BATCH}},
      [&request](v1::Engine engine) { request.set_engine(engine); });
  AddQuestion(command, args, request);
}

void AddOdds(CLI::App& app, Arguments& args) {
  CLI::App& command =
      AddCommand(app, args, "odds", "Work out exact odds", [&args](const Backend& backend) {
        const absl::Status read =
            ReadScenario(args.situation, args.limits, *args.odds.mutable_scenario());
        return read.ok() ? Show(backend.Call(api::Odds, args.odds), args.output) : read;
      });
  AddScenario(command, args, args.odds);
  AddQuestion(command, args, args.odds);
}

void AddParse(CLI::App& app, Arguments& args) {
  CLI::App& command =
      AddCommand(app, args, "parse", "Read pasted screens, a dump log or a list",
                 [&args](const Backend& backend) {
                   const absl::StatusOr<std::string> text = ReadText(args.file, args.limits);
                   if (!text.ok()) return text.status();
                   args.parse.set_text(*text);
                   if (!args.after.empty()) {
                     absl::Status read =
                         ReadScenarioFile(args.after, args.limits, *args.parse.mutable_after());
                     if (!read.ok()) return read;
                   }
                   return Show(backend.Call(api::Parse, args.parse), args.output);
                 });
  command.add_option("FILE", args.file, "The text, or - for standard input")->required();
  AddFile(command, "--after", "The same game earlier, from which the rest is carried over",
          args.after);
  command.add_option("--ruleset", *args.parse.mutable_ruleset(),
                     "The game; see `polyrules rulesets`");
  command.add_option("--role", *args.parse.mutable_role(), "The hero's, which decides some words");
  AddReportFormat(command, args);
}

template <typename Request, typename Rpc>
CLI::App& AddList(CLI::App& app, Arguments& args, const std::string& name, const std::string& help,
                  Rpc rpc, const Request& request) {
  CLI::App& command =
      AddCommand(app, args, name, help, [&args, rpc, &request](const Backend& backend) {
        return Show(backend.Call(rpc, request), args.output);
      });
  AddFormat(command, args, "JSON has every field",
            {{"table", Format::kTable}, {"json", Format::kJson}});
  return command;
}

template <typename Request, typename Rpc>
CLI::App& AddLookUp(CLI::App& app, Arguments& args, const std::string& name,
                    const std::string& help, Rpc rpc, Request& request) {
  CLI::App& command = AddList(app, args, name, help, rpc, request);
  command.add_option_function<std::vector<std::string>>(
      "NAME",
      [&request](const auto& names) {
        *request.mutable_names() = {names.begin(), names.end()};
      },
      "Only these");
  command.add_option("--ruleset", *request.mutable_ruleset(), "The game; see `polyrules rulesets`");
  return command;
}

int Main(int argc, char** argv) {
  CLI::App app("What polymorph does in NetHack and its variants.", "polyrules");
  app.set_version_flag("--version", std::string("polyrules ") + api::kVersion);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(38);
  Arguments args;
  AddApply(app, args);
  AddSimulate(app, args);
  AddOdds(app, args);
  AddPlanners(app, args);
  AddAdvisers(app, args);
  AddParse(app, args);
  AddWeb(app, args);
  AddServe(app, args);
  AddList(app, args, "rulesets", "List the games", api::ListRulesets,
          v1::ListRulesetsRequest::default_instance());
  AddList(app, args, "tallies", "List the tallies", api::ListTallies,
          v1::ListTalliesRequest::default_instance());
  AddLookUp(app, args, "objects", "Look up object types", api::ListObjects, args.objects)
      .add_option("--class", *args.objects.mutable_object_class(), "Only this class, such as wand");
  AddLookUp(app, args, "species", "Look up species", api::ListSpecies, args.species);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    PrintError(absl::StrCat(error.what(), " (see --help)"));
    return kExitUsage;
  }
  if (!args.run) {
    std::cerr << app.help();
    return kExitUsage;
  }
  const absl::StatusOr<Backend> backend = Backend::Open(args.server, args.security, args.limits);
  const absl::Status status = backend.ok() ? args.run(*backend) : backend.status();
  if (status.ok()) return 0;
  PrintError(std::string(status.message()));
  // All that a server reads is its flags and their files. systemd doesn't restart it for these.
  if (app.got_subcommand("serve") && absl::IsInvalidArgument(status)) return kExitUsage;
  return absl::IsCancelled(status) ? kExitInterrupted : kExitFailure;
}

}  // namespace
}  // namespace polyrules::cli

int main(int argc, char** argv) {
  try {
    return polyrules::cli::Main(argc, argv);
  } catch (const std::exception& error) {
    polyrules::cli::PrintError(error.what());
    return polyrules::cli::kExitFailure;
  }
}
