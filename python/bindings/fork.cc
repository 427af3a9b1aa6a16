#include "python/bindings/fork.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "grpc/fork.h"
#include "grpc/grpc.h"
#include "grpc/grpc_security.h"
#include "python/bindings/gate.h"
#include "server/grpc/transport.h"

namespace polyrules::python {
namespace {

using Reset = void (*)();

// <grpc/fork.h> works only if an environment variable is set, which grpcio would see too, and
// doesn't say whether it has worked. These fill its gaps. They are private to gRPC, so they are
// used only in the release that they are tested with.
struct PrivateHooks {
  template <typename Function>
  static Function* Find(const char* symbol) {
    return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, symbol));
  }

  bool AreUsable() const {
    constexpr std::string_view kCoreOfGrpc151 = "29.";
    return std::string_view(grpc_version_string()).starts_with(kCoreOfGrpc151) && enable &&
           get_reset && set_reset && has_threads;
  }

  void (*enable)(bool) = Find<void(bool)>("_ZN9grpc_core4Fork6EnableEb");
  Reset (*get_reset)() = Find<Reset()>("_ZN9grpc_core4Fork30GetResetChildPollingEngineFuncEv");
  void (*set_reset)(Reset) =
      Find<void(Reset)>("_ZN9grpc_core4Fork30SetResetChildPollingEngineFuncEPFvvE");
  bool (*has_threads)() = Find<bool()>("_ZN9grpc_core8Executor17IsThreadedDefaultEv");
};

enum class Grpc {
  kUnused,
  kRunning,
  kRunningWithoutHooks,
  // In a child. It stays so until it is needed, so that other children get no threads.
  kStopped,
  kLost,
};

const PrivateHooks kHooks;
// Held only inside the gate, and so never during a fork.
std::mutex starting;
Grpc state = Grpc::kUnused;
bool stopped_for_fork = false;
uint64_t generation = 0;
// Gives a child an epoll set of its own. gRPC has room for one such function, and its engine's idle
// poller takes that room. The child would then share the parent's set, and each get the other's
// events.
Reset reset_poller = nullptr;

// gRPC's handler does nothing if one of its own threads is at work just then.
bool StopGrpc() {
  constexpr int kMostTries = 2000;
  for (int i = 0; i < kMostTries; ++i) {
    grpc_prefork();
    if (!kHooks.has_threads()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return false;
}

void BeforeFork() {
  CloseGate();
  stopped_for_fork = state == Grpc::kRunning && StopGrpc();
}

void InParent() {
  if (stopped_for_fork) grpc_postfork_parent();
  OpenGate();
}

void InChild() {
  ++generation;
  if (state == Grpc::kRunning || state == Grpc::kRunningWithoutHooks) {
    state = stopped_for_fork ? Grpc::kStopped : Grpc::kLost;
  }
  OpenGateInChild();
}

Grpc Start() {
  rpc::QuietenGrpc();
  // Debian's Abseil checks the order of every lock, which is slow, under a lock of its own.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  const bool hooked = kHooks.AreUsable() && grpc_is_initialized() == 0;
  if (hooked) kHooks.enable(true);
  grpc_init();
  if (hooked) reset_poller = kHooks.get_reset();
  // It never connects and is never freed, so that gRPC's event engine is made only once.
  grpc_channel_create("ipv4:127.0.0.1:0", grpc_insecure_credentials_create(), nullptr);
  return hooked ? Grpc::kRunning : Grpc::kRunningWithoutHooks;
}

Grpc Revive() {
  std::error_code error;
  std::vector<int> sockets;
  for (const auto& file : std::filesystem::directory_iterator("/proc/self/fd", error)) {
    std::error_code gone;
    if (file.is_socket(gone)) sockets.push_back(std::stoi(file.path().filename()));
  }
  const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
  if (error || nothing < 0) return Grpc::kLost;
  kHooks.set_reset(reset_poller);
  grpc_postfork_child();
  // That closed the parent's sockets. A leaked channel's timer may still send a ping to one of
  // their numbers, which therefore must never be given to another socket.
  for (const int socket : sockets) {
    const int filler = fcntl(nothing, F_DUPFD_CLOEXEC, socket);
    if (filler != socket) close(filler);
  }
  close(nothing);
  return Grpc::kRunning;
}

}  // namespace

void WatchForks() { pthread_atfork(BeforeFork, InParent, InChild); }

uint64_t Generation() { return generation; }

absl::Status StartGrpc() {
  const std::lock_guard lock(starting);
  if (state == Grpc::kUnused) state = Start();
  if (state == Grpc::kStopped) state = Revive();
  if (state != Grpc::kLost) return absl::OkStatus();
  return absl::FailedPreconditionError(
      "this process was forked after its parent had connected, which this build of gRPC doesn't "
      "survive; start it with multiprocessing's \"spawn\" or \"forkserver\"");
}

}  // namespace polyrules::python
