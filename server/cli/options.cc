#include "server/cli/options.h"

#include "server/api/encoding.h"
#include "server/api/json_number.h"

namespace polyrules::cli {
namespace {

constexpr uint64_t kMostThreads = 1024;
constexpr uint64_t kMostRequestBytes = uint64_t{1} << 30;

}  // namespace

CLI::Option* AddNumber(CLI::App& app, const std::string& name, const std::string& help,
                       const std::function<void(uint64_t)>& store, uint64_t least, uint64_t most) {
  const auto read = [=](const std::string& text) {
    return api::ReadWholeNumber(text, least, most);
  };
  const auto narrow = [=](absl::int128 number) { store(static_cast<uint64_t>(number)); };
  return AddOption(app, name, help, read, narrow)->type_name("N");
}

CLI::Option* AddFile(CLI::App& app, const std::string& name, const std::string& help,
                     std::string& file) {
  const auto read = [](const std::string& path) -> absl::StatusOr<std::string> {
    if (path.empty()) return absl::InvalidArgumentError("the file's name is empty");
    return path;
  };
  return AddOption(app, name, help, read, [&file](const std::string& path) { file = path; })
      ->type_name("FILE");
}

CLI::Option* AddTexts(CLI::App& app, const std::string& name, const std::string& help,
                      const std::function<void(const std::string&)>& store) {
  const auto store_each = [store](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) store(api::MendUtf8(text));
  };
  return app.add_option_function<std::vector<std::string>>(name, store_each, help)
      ->allow_extra_args(false);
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
  add("session-bytes", "Memory for the worlds of a session", limits.session_bytes, 1,
      kMostRequestBytes);
  add("threads", "Threads for a simulation; 0 is one a core", limits.threads, 0, kMostThreads);
}

CLI::App& AddCommand(CLI::App& app, Arguments& args, const std::string& name,
                     const std::string& help,
                     const std::function<absl::Status(const Backend&)>& run) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.callback([&args, run] { args.run = run; });
  CLI::Option* const server =
      AddOption(command, "--server", "Ask this server instead of computing here", rpc::ReadAddress,
                [&args](const rpc::Address& address) { args.server = address; });
  server->type_name("HOST:PORT")->group("Server");
  rpc::ClientSecurity& security = args.security;
  for (CLI::Option* option :
       {command.add_flag("--tls", security.tls, "Use TLS, and trust the system's authorities"),
        AddFile(command, "--tls-ca", "Use TLS, and trust these instead", security.ca),
        AddFile(command, "--tls-cert", "The client's certificate, for mutual TLS",
                security.certificate),
        AddFile(command, "--tls-key", "Its private key", security.key),
        AddFile(command, "--token-file", "Send its first line as a bearer token",
                security.token_file),
        command.add_flag("--insecure", security.insecure,
                         "Send the token beyond loopback without TLS")}) {
    option->needs(server)->group("Server");
  }
  return command;
}

void AddReportFormat(CLI::App& command, Arguments& args) {
  AddFormat(command, args, "The table is for people",
            {{"table", Format::kTable}, {"json", Format::kJson}, {"csv", Format::kCsv}});
}

CLI::Option* AddSituation(CLI::App& command, Arguments& args) {
  Situation& situation = args.situation;
  command.add_option("--ruleset", situation.ruleset, "The game; see `polyrules rulesets`");
  command.add_option("--role", situation.role, "The hero's")->default_str("wizard");
  command.add_option("--race", situation.race, "The hero's")->default_str("human");
  AddNumber(
      command, "--level", "The hero's experience level",
      [&situation](uint64_t level) { situation.level = static_cast<int>(level); }, 0, INT32_MAX)
      ->default_str("10");
  return command.add_option("FILE", situation.file,
                            "Pasted inventory text or a scenario in JSON, or - for standard input");
}

}  // namespace polyrules::cli
