// The kinds of option that the subcommands share.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "CLI/CLI.hpp"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "core/catalog/names.h"
#include "server/api/json/names.h"
#include "server/cli/backend.h"
#include "server/cli/io.h"
#include "server/cli/output.h"
#include "server/cli/situation.h"
#include "server/runtime/options.h"

namespace polyrules::cli {

// What the arguments say. Each subcommand fills in its part.
struct Arguments {
  api::Limits limits;
  rpc::ServerOptions serve;
  std::optional<rpc::Address> server;
  rpc::ClientSecurity security;
  std::string file;
  std::string after;
  Situation situation;
  Output output;
  v1::ApplyRequest apply;
  v1::SimulateRequest simulate;
  v1::OddsRequest odds;
  v1::ParseRequest parse;
  v1::ListObjectsRequest objects;
  v1::ListSpeciesRequest species;
  // Runs the subcommand.
  std::function<absl::Status(const Backend&)> run;
};

template <typename Enum>
absl::StatusOr<Enum> ReadEnum(const std::string& text) {
  const std::string name = absl::StrReplaceAll(Fold(text), {{"armour", "armor"}});
  const absl::StatusOr<int> number =
      api::FindEnumValue(*google::protobuf::GetEnumDescriptor<Enum>(), name);
  if (!number.ok()) return number.status();
  return static_cast<Enum>(*number);
}

template <typename Value>
Value OrRefuse(const absl::StatusOr<Value>& value, const std::string& option) {
  if (!value.ok()) throw CLI::ValidationError(option, std::string(value.status().message()));
  return *value;
}

// An option whose text `read` turns into a StatusOr.
template <typename Read, typename Store>
CLI::Option* AddOption(CLI::App& app, const std::string& name, const std::string& help, Read read,
                       Store store) {
  const auto parse = [name, read = std::move(read),
                      store = std::move(store)](const std::string& text) {
    const auto value = read(text);
    if (!value.ok()) throw CLI::ValidationError(name, std::string(value.status().message()));
    store(*value);
  };
  return app.add_option_function<std::string>(name, parse, help);
}

absl::StatusOr<double> ReadReal(const std::string& text);
// "0.25" or "25%".
absl::StatusOr<double> ReadChance(const std::string& text);

CLI::Option* AddNumber(CLI::App& app, const std::string& name, const std::string& help,
                       const std::function<void(uint64_t)>& store, uint64_t least = 0,
                       uint64_t most = UINT64_MAX);

// An empty name is refused, since a guard would then be off in silence.
CLI::Option* AddFile(CLI::App& app, const std::string& name, const std::string& help,
                     std::string& file);

// An option that may be repeated. `store` gets each text as valid UTF-8.
CLI::Option* AddTexts(CLI::App& app, const std::string& name, const std::string& help,
                      const std::function<void(const std::string&)>& store);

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
               const std::vector<std::pair<std::string, Format>>& choices);
// Table, JSON or CSV.
void AddReportFormat(CLI::App& command, Arguments& args);
void AddRows(CLI::App& command, Arguments& args, const std::string& help);
void AddLimits(CLI::App& app, api::Limits& limits);

// FILE, which is returned, and the options that say what an inventory doesn't.
CLI::Option* AddSituation(CLI::App& command, Arguments& args);
// The same, with piles and actions.
void AddSituationWithActions(CLI::App& command, Arguments& args);

void AddServe(CLI::App& app, Arguments& args);
void AddWeb(CLI::App& app, Arguments& args);
// The subcommands plan and fodder.
void AddPlanners(CLI::App& app, Arguments& args);
// The subcommands forms, risk and pet.
void AddAdvisers(CLI::App& app, Arguments& args);

// A subcommand that runs in this process unless it is given a server.
CLI::App& AddCommand(CLI::App& app, Arguments& args, const std::string& name,
                     const std::string& help,
                     const std::function<absl::Status(const Backend&)>& run);

}  // namespace polyrules::cli
