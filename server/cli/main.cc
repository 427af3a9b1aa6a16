// The arguments of every subcommand. CLI11 is slow to compile, so only this file includes it.

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "core/catalog/names.h"
#include "server/api/json_number.h"
#include "server/cli/commands.h"
#include "server/cli/io.h"

namespace polyrules::cli {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;
constexpr int kExitInterrupted = 130;

constexpr uint64_t kDefaultTrials = 100'000;
constexpr uint64_t kMostThreads = 1024;
constexpr uint64_t kMostRequestBytes = uint64_t{1} << 30;

// What the arguments say. Each subcommand fills in its part.
struct Arguments {
  api::Limits limits;
  rpc::Address listen;
  std::optional<rpc::Address> server;
  std::string file;
  ScenarioSource scenario;
  Format format = Format::kTable;
  uint64_t rows = 20;
  v1::ApplyRequest apply;
  v1::SimulateRequest simulate;
  v1::OddsRequest odds;
  v1::ParseRequest parse;
  v1::ListObjectsRequest objects;
  v1::ListSpeciesRequest species;
  // Runs the subcommand.
  std::function<absl::Status(const Backend&)> run;
};

// An option whose text `read` turns into a StatusOr.
template <typename Read, typename Store>
CLI::Option* AddOption(CLI::App& app, const std::string& name, const std::string& help, Read read,
                       Store store) {
  const auto parse = [=](const std::string& text) {
    const auto value = read(text);
    if (!value.ok()) throw CLI::ValidationError(name, std::string(value.status().message()));
    store(*value);
  };
  return app.add_option_function<std::string>(name, parse, help);
}

CLI::Option* AddNumber(CLI::App& app, const std::string& name, const std::string& help,
                       const std::function<void(uint64_t)>& store, uint64_t least = 0,
                       uint64_t most = UINT64_MAX) {
  const auto read = [=](const std::string& text) {
    return api::ReadWholeNumber(text, least, most);
  };
  const auto narrow = [=](absl::int128 number) { store(static_cast<uint64_t>(number)); };
  return AddOption(app, name, help, read, narrow)->type_name("N");
}

// The first choice is the default.
template <typename Value, typename Store>
void AddChoice(CLI::App& app, const std::string& name, const std::string& help,
               const std::vector<std::pair<std::string, Value>>& choices, Store store) {
  const std::string names = absl::StrJoin(
      choices, "|", [](std::string* out, const auto& choice) { *out += choice.first; });
  const auto read = [=](const std::string& text) -> absl::StatusOr<Value> {
    for (const auto& [word, value] : choices) {
      if (word == Fold(text)) return value;
    }
    return absl::InvalidArgumentError(absl::StrCat(Quote(text), " is not one of ", names));
  };
  AddOption(app, name, help, read, store)->type_name(names)->default_str(choices[0].first);
}

void AddFormat(CLI::App& app, Arguments& args, const std::string& help,
               const std::vector<std::pair<std::string, Format>>& choices) {
  AddChoice(app, "--format", help, choices, [&args](Format format) { args.format = format; });
}

void AddLimits(CLI::App& app, api::Limits& limits) {
  const auto add = [&app](const std::string& name, const std::string& help, uint64_t& limit,
                          uint64_t least, uint64_t most) {
    const auto store = [&limit](uint64_t value) { limit = value; };
    AddNumber(app, "--max-" + name, help, store, least, most)
        ->default_str(std::to_string(limit))
        ->group("Limits");
  };
  add("request-bytes", "Size of a request", limits.request_bytes, 1, kMostRequestBytes);
  add("stacks", "Stacks in a request", limits.stacks, 1, api::kMostStacks);
  add("nesting", "Containers within containers", limits.nesting, 1, api::kMostNesting);
  add("quantity", "Units in a stack", limits.quantity, 1, api::kMostQuantity);
  add("monsters", "Monsters in a request", limits.monsters, 1, api::kMostMonsters);
  add("actions", "Actions in a request", limits.actions, 1, api::kMostActions);
  add("turns", "Turns waited in a request", limits.turns, 1, INT32_MAX);
  add("trials", "Trials in a simulation", limits.trials, 1, UINT64_MAX);
  add("events", "Events in a reply", limits.events, 1, INT32_MAX);
  add("odds-steps", "Work on one tally of exact odds", limits.odds_steps, 1000, uint64_t{1} << 40);
  add("threads", "Threads for a simulation; 0 is one a core", limits.threads, 0, kMostThreads);
}

// A subcommand that runs in this process unless it is given a server.
CLI::App& AddCommand(CLI::App& app, Arguments& args, const std::string& name,
                     const std::string& help,
                     const std::function<absl::Status(const Backend&)>& run) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.callback([&args, run] { args.run = run; });
  AddOption(command, "--server", "Ask this server instead of computing here", rpc::ReadAddress,
            [&args](const rpc::Address& address) { args.server = address; })
      ->type_name("HOST:PORT");
  return command;
}

template <typename Request>
void AddScenario(CLI::App& command, Arguments& args, Request& request) {
  ScenarioSource& source = args.scenario;
  CLI::App& either = *command.add_option_group("Scenario")->require_option(1);
  either.add_option("FILE", source.file, "A scenario in JSON, or - for standard input");
  CLI::Option* const pile = either
                                .add_option("--pile", source.piles,
                                            "A pile to zap, as inventory lines with ; between "
                                            "them; repeat it for the next square")
                                ->type_name("ITEMS")
                                ->allow_extra_args(false);
  command.add_option("--ruleset", source.ruleset, "The game; see `polyrules rulesets`")
      ->needs(pile);
  AddNumber(
      command, "--zaps", "How many times the piles are zapped",
      [&source](uint64_t zaps) { source.zaps = zaps; }, 1, api::kMostActions)
      ->default_str("1")
      ->needs(pile);
  AddNumber(command, "--seed", "Repeats a random result; the one used is printed",
            [&request](uint64_t seed) { request.set_seed(seed); });
  AddLimits(command, args.limits);
}

void AddReportFormat(CLI::App& command, Arguments& args) {
  AddFormat(command, args, "The table is for people",
            {{"table", Format::kTable}, {"json", Format::kJson}, {"csv", Format::kCsv}});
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
  command
      .add_option_function<std::vector<std::string>>(
          "--want",
          [&request](const auto& goals) {
            for (const std::string& goal : goals) request.add_goals()->set_text(goal);
          },
          "A goal whose chance is wanted, such as \"2 magic markers\"")
      ->type_name("GOAL")
      ->allow_extra_args(false);
  AddReportFormat(command, args);
  AddNumber(command, "--rows", "Most rows of a tally in the table; 0 shows all",
            [&args](uint64_t rows) { args.rows = rows; })
      ->default_str(std::to_string(args.rows));
}

void AddServe(CLI::App& app, Arguments& args) {
  CLI::App& command = *app.add_subcommand("serve", "Answer gRPC calls until SIGINT or SIGTERM");
  command.callback(
      [&args] { args.run = [&args](const Backend&) { return Serve(args.listen, args.limits); }; });
  AddOption(command, "--listen", "Port 0 picks a free one", rpc::ReadAddress,
            [&args](const rpc::Address& address) { args.listen = address; })
      ->type_name("HOST:PORT")
      ->default_str(args.listen.ToString());
  AddLimits(command, args.limits);
}

void AddApply(CLI::App& app, Arguments& args) {
  CLI::App& command = AddCommand(app, args, "apply", "Play one trial and tell what happens",
                                 [&args](const Backend& backend) {
                                   return Apply(backend, args.scenario, args.apply, args.format);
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
        return Simulate(backend, args.scenario, args.simulate, args.format, args.rows);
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
        return Odds(backend, args.scenario, args.odds, args.format, args.rows);
      });
  AddScenario(command, args, args.odds);
  AddQuestion(command, args, args.odds);
}

void AddParse(CLI::App& app, Arguments& args) {
  CLI::App& command = AddCommand(app, args, "parse", "Read inventory or pile text",
                                 [&args](const Backend& backend) {
                                   return Parse(backend, args.file, args.parse, args.format);
                                 });
  command.add_option("FILE", args.file, "One item a line, or - for standard input")->required();
  command.add_option("--ruleset", *args.parse.mutable_ruleset(),
                     "The game; see `polyrules rulesets`");
  command.add_option("--role", *args.parse.mutable_role(), "The hero's, which decides some words");
  AddReportFormat(command, args);
}

template <typename Request>
CLI::App& AddList(CLI::App& app, Arguments& args, const std::string& name, const std::string& help,
                  const Request& request) {
  CLI::App& command = AddCommand(app, args, name, help, [&args, &request](const Backend& backend) {
    return List(backend, request, args.format);
  });
  AddFormat(command, args, "JSON has every field",
            {{"table", Format::kTable}, {"json", Format::kJson}});
  return command;
}

template <typename Request>
CLI::App& AddLookUp(CLI::App& app, Arguments& args, const std::string& name,
                    const std::string& help, Request& request) {
  CLI::App& command = AddList(app, args, name, help, request);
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
  app.set_version_flag("--version", "polyrules " POLYRULES_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(38);
  Arguments args;
  AddApply(app, args);
  AddSimulate(app, args);
  AddOdds(app, args);
  AddParse(app, args);
  AddServe(app, args);
  AddList(app, args, "rulesets", "List the games", v1::ListRulesetsRequest::default_instance());
  AddList(app, args, "tallies", "List the tallies", v1::ListTalliesRequest::default_instance());
  AddLookUp(app, args, "objects", "Look up object types", args.objects)
      .add_option("--class", *args.objects.mutable_object_class(), "Only this class, such as wand");
  AddLookUp(app, args, "species", "Look up species", args.species);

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
  const absl::Status status = args.run(Backend(args.server, args.limits));
  if (status.ok()) return 0;
  PrintError(std::string(status.message()));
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
