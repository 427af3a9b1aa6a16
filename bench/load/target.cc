#include "bench/load/target.h"

#include <cmath>
#include <thread>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace polyrules::load {

absl::StatusOr<Target> Target::Polyrules(const Setup& setup) {
  if (setup.server.empty()) {
    std::vector<std::string> arguments = {"serve", "--listen", "127.0.0.1:0"};
    arguments.insert(arguments.end(), setup.serve_flags.begin(), setup.serve_flags.end());
    return Start(setup, "polyrules", std::move(arguments));
  }
  const absl::StatusOr<rpc::Address> address = rpc::ReadAddress(setup.server);
  if (!address.ok()) return address.status();
  return Connect(setup, *address, nullptr);
}

absl::StatusOr<Target> Target::Echo(const Setup& setup) {
  return Start(setup, "polyrules_load", {"echo"});
}

absl::StatusOr<Target> Target::Start(const Setup& setup, const std::string& program,
                                     std::vector<std::string> arguments) {
  absl::StatusOr<std::unique_ptr<Child>> child =
      Child::Start(program, std::move(arguments), setup.server_log);
  if (!child.ok()) return child.status();
  const rpc::Address address = (*child)->address();
  return Connect(setup, address, *std::move(child));
}

absl::StatusOr<Target> Target::Connect(const Setup& setup, const rpc::Address& address,
                                       std::unique_ptr<Child> child) {
  absl::StatusOr<std::unique_ptr<Client>> client =
      Client::Connect(address, setup.security, setup.connections);
  if (!client.ok()) return client.status();
  Target target;
  target.child_ = std::move(child);
  target.client_ = *std::move(client);
  target.patience_ = Seconds(setup.patience);
  return target;
}

double Target::CpuSeconds() const { return child_ ? child_->CpuSeconds() : NAN; }

double Target::ResidentMebibytes() const { return child_ ? child_->ResidentMebibytes() : NAN; }

std::string Describe(const Setup& setup) {
  std::string server = setup.server.empty() ? "a child process on loopback" : setup.server;
  if (!setup.serve_flags.empty()) server += " with " + absl::StrJoin(setup.serve_flags, " ");
  return absl::StrFormat(
      "Server: %s. %d connections, %d cores here, seed %d.\nEvery reply is checked against the "
      "in-process engine.\n",
      server, setup.connections, std::thread::hardware_concurrency(), setup.seed);
}

}  // namespace polyrules::load
