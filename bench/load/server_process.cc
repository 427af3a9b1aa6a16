#include "bench/load/server_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <string_view>

#include "server/platform/platform.h"

namespace polyrules::load {
namespace {

constexpr int kStartMilliseconds = 30'000;
constexpr std::string_view kListening = "listening on ";

std::string ReadLine(int descriptor) {
  std::string line;
  pollfd readable{.fd = descriptor, .events = POLLIN};
  char next = 0;
  while (poll(&readable, 1, kStartMilliseconds) == 1 && read(descriptor, &next, 1) == 1 &&
         next != '\n')
    line += next;
  return line;
}

}  // namespace

absl::StatusOr<std::unique_ptr<ServerProcess>> ServerProcess::Start(
    const std::string& program, std::vector<std::string> arguments, const std::string& log) {
  std::string path = platform::ExecutablePath().replace_filename(program);
  std::vector<char*> argv = {path.data()};
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  const int errors = open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
  if (errors < 0) return absl::ErrnoToStatus(errno, "can't write " + log);
  int output[2] = {-1, -1};
  const pid_t pid = pipe2(output, O_CLOEXEC) == 0 ? fork() : -1;
  if (pid == 0) {
    platform::DieWithParent();
    dup2(output[1], STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    execvp(argv[0], argv.data());
    _exit(127);
  }
  const int cause = errno;
  close(errors);
  close(output[1]);
  if (pid < 0) {
    close(output[0]);
    return absl::ErrnoToStatus(cause, "can't start " + path);
  }

  std::unique_ptr<ServerProcess> process(new ServerProcess(pid, output[0]));
  const std::string line = ReadLine(output[0]);
  if (!line.starts_with(kListening)) {
    return absl::UnavailableError(path +
                                  " didn't start listening; --server-log keeps its messages");
  }
  const absl::StatusOr<rpc::Address> address = rpc::ReadAddress(line.substr(kListening.size()));
  if (!address.ok()) return address.status();
  process->address_ = *address;
  return process;
}

ServerProcess::~ServerProcess() {
  // It holds nothing worth draining, and one that has hung mustn't hang the generator.
  Signal(SIGKILL);
  if (!has_exited_) waitpid(pid_, nullptr, 0);
  close(output_);
}

void ServerProcess::Signal(int signal) const {
  if (!has_exited_) kill(pid_, signal);
}

std::optional<bool> ServerProcess::PollExit() {
  int status = 0;
  if (waitpid(pid_, &status, WNOHANG) != pid_) return std::nullopt;
  has_exited_ = true;
  return status == 0;
}

double ServerProcess::CpuSeconds() const { return platform::CpuSeconds(pid_); }

double ServerProcess::ResidentMebibytes() const {
  return platform::ResidentBytes(pid_) / (1 << 20);
}

}  // namespace polyrules::load
