#include "bench/load/target.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "server/platform/machine.h"

namespace polyrules::load {

absl::StatusOr<Target> Target::Polyrules(const CommonOptions& common) {
  if (common.server.empty()) return Start(common, "polyrules", ServeArguments(common, {.port = 0}));
  const absl::StatusOr<rpc::Address> address = rpc::ReadAddress(common.server);
  if (!address.ok()) return address.status();
  return Connect(common, *address, nullptr);
}

absl::StatusOr<Target> Target::Echo(const CommonOptions& common) {
  return Start(common, "polyrules_load", {"echo"});
}

absl::StatusOr<Target> Target::Start(const CommonOptions& common, const std::string& program,
                                     std::vector<std::string> arguments) {
  absl::StatusOr<std::unique_ptr<ServerProcess>> process =
      ServerProcess::Start(program, std::move(arguments), common.server_log);
  if (!process.ok()) return process.status();
  const rpc::Address address = (*process)->address();
  return Connect(common, address, *std::move(process));
}

absl::StatusOr<Target> Target::Connect(const CommonOptions& common, const rpc::Address& address,
                                       std::unique_ptr<ServerProcess> process) {
  absl::StatusOr<std::unique_ptr<AsyncClient>> client =
      AsyncClient::Connect(address, common.security, common.connections);
  if (!client.ok()) return client.status();
  Target target;
  target.process_ = std::move(process);
  target.client_ = *std::move(client);
  target.drain_timeout_ = Seconds(common.drain_seconds);
  return target;
}

double Target::CpuSeconds() const { return process_ ? process_->CpuSeconds() : NAN; }

double Target::ResidentMebibytes() const { return process_ ? process_->ResidentMebibytes() : NAN; }

std::vector<std::string> ServeArguments(const CommonOptions& common, const rpc::Address& address) {
  std::vector<std::string> arguments = {"serve", "--listen", address.ToString()};
  arguments.insert(arguments.end(), common.serve_flags.begin(), common.serve_flags.end());
  return arguments;
}

std::string Describe(const CommonOptions& common) {
  std::string server = common.server.empty() ? "a child process on loopback" : common.server;
  if (!common.serve_flags.empty()) server += " with " + absl::StrJoin(common.serve_flags, " ");
  return absl::StrFormat(
      "Server: %s. %d connections, %d cores here, seed %d.\nEvery reply is checked against the "
      "in-process engine.\n",
      server, common.connections, platform::UsableCores(), common.seed);
}

}  // namespace polyrules::load
