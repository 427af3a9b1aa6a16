#include "server/cli/options.h"

#include <cmath>

#include "absl/strings/numbers.h"
#include "server/api/encoding.h"
#include "server/api/json/number.h"
#include "server/api/limit_ranges.h"

namespace polyrules::cli {

absl::StatusOr<double> ReadReal(const std::string& text) {
  double number = 0;
  if (absl::SimpleAtod(text, &number) && std::isfinite(number)) return number;
  return absl::InvalidArgumentError(Quote(text) + " is not a number");
}

absl::StatusOr<double> ReadChance(const std::string& text) {
  if (!text.ends_with('%')) return ReadReal(text);
  const absl::StatusOr<double> percent = ReadReal(text.substr(0, text.size() - 1));
  return percent.ok() ? *percent / 100 : percent;
}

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
    for (const std::string& text : texts) store(api::ToUtf8(text));
  };
  return app.add_option_function<std::vector<std::string>>(name, store_each, help)
      ->allow_extra_args(false);
}

void AddFormat(CLI::App& app, Arguments& args, const std::string& help,
               const std::vector<std::pair<std::string, Format>>& choices) {
  AddChoice(app, "--format", help, choices,
            [&args](Format format) { args.output.format = format; });
}

void AddLimits(CLI::App& app, api::Limits& limits) {
  for (const api::LimitRange& range : api::kLimitRanges) {
    uint64_t& limit = limits.*range.limit;
    const auto store = [&limit](uint64_t value) { limit = value; };
    AddNumber(app, std::string("--max-") + range.name, range.help, store, range.least, range.most)
        ->default_str(std::to_string(limit))
        ->group("Limits");
  }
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
        AddFile(command, "--token-file", "Send its first token as a bearer token",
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

void AddRows(CLI::App& command, Arguments& args, const std::string& help) {
  constexpr uint64_t kDefaultRows = 20;
  command.preparse_callback([&args](size_t) { args.output.most_rows = kDefaultRows; });
  AddNumber(command, "--rows", help + "; 0 shows all", [&args](uint64_t rows) {
    args.output.most_rows = rows;
  })->default_str(std::to_string(kDefaultRows));
}

}  // namespace polyrules::cli
