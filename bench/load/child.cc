#include "bench/load/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string_view>

namespace polyrules::load {
namespace {

constexpr int kStartMilliseconds = 30'000;
constexpr std::string_view kListening = "listening on ";
constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

double SecondsOn(clockid_t clock) {
  timespec time{};
  if (clock_gettime(clock, &time) != 0) return kUnknown;
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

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

absl::StatusOr<std::unique_ptr<Child>> Child::Start(const std::string& program,
                                                    std::vector<std::string> arguments,
                                                    const std::string& log) {
  std::string path = std::filesystem::read_symlink("/proc/self/exe").replace_filename(program);
  std::vector<char*> argv = {path.data()};
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  const int errors = open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
  if (errors < 0) return absl::ErrnoToStatus(errno, "can't write " + log);
  int output[2] = {-1, -1};
  const pid_t pid = pipe2(output, O_CLOEXEC) == 0 ? fork() : -1;
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output[1], STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    execv(argv[0], argv.data());
    _exit(127);
  }
  const int cause = errno;
  close(errors);
  close(output[1]);
  if (pid < 0) {
    close(output[0]);
    return absl::ErrnoToStatus(cause, "can't start " + path);
  }

  std::unique_ptr<Child> child(new Child(pid, output[0]));
  const std::string line = ReadLine(output[0]);
  if (!line.starts_with(kListening)) {
    return absl::UnavailableError(path +
                                  " didn't start listening; --server-log keeps its messages");
  }
  const absl::StatusOr<rpc::Address> address = rpc::ReadAddress(line.substr(kListening.size()));
  if (!address.ok()) return address.status();
  child->address_ = *address;
  return child;
}

Child::~Child() {
  // It holds nothing worth draining, and one that has hung mustn't hang the generator.
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
  close(output_);
}

double Child::CpuSeconds() const {
  clockid_t clock{};
  return clock_getcpuclockid(pid_, &clock) == 0 ? SecondsOn(clock) : kUnknown;
}

double Child::ResidentMebibytes() const {
  std::ifstream statm("/proc/" + std::to_string(pid_) + "/statm");
  double mapped = 0;
  double resident = 0;
  if (!(statm >> mapped >> resident) || resident == 0) return kUnknown;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

double OwnCpuSeconds() { return SecondsOn(CLOCK_PROCESS_CPUTIME_ID); }

}  // namespace polyrules::load
