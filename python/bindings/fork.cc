#include "python/bindings/fork.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <filesystem>
#include <mutex>
#include <string>
#include <string_view>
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

// <grpc/fork.h> stops only half of gRPC's threads, and only if an environment variable is set,
// which grpcio would see too. These are the rest. They are private to gRPC, so they are used only
// in the release that they are tested with.
struct PrivateHooks {
  template <typename Function>
  static Function* Find(const char* symbol) {
    return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, symbol));
  }

  bool AreUsable() const {
    constexpr std::string_view kCoreOfGrpc151 = "29.";
    return std::string_view(grpc_version_string()).starts_with(kCoreOfGrpc151) && enable &&
           get_reset && set_reset && run_timers && run_executors && stop_engine &&
           resume_engine_in_parent && resume_engine_in_child;
  }

  void (*enable)(bool) = Find<void(bool)>("_ZN9grpc_core4Fork6EnableEb");
  Reset (*get_reset)() = Find<Reset()>("_ZN9grpc_core4Fork30GetResetChildPollingEngineFuncEv");
  void (*set_reset)(Reset) =
      Find<void(Reset)>("_ZN9grpc_core4Fork30SetResetChildPollingEngineFuncEPFvvE");
  void (*run_timers)(bool) = Find<void(bool)>("_Z32grpc_timer_manager_set_threadingb");
  void (*run_executors)(bool) = Find<void(bool)>("_ZN9grpc_core8Executor15SetThreadingAllEb");
  void (*stop_engine)() = Find<void()>("_ZN17grpc_event_engine12experimental11PrepareForkEv");
  void (*resume_engine_in_parent)() =
      Find<void()>("_ZN17grpc_event_engine12experimental14PostforkParentEv");
  void (*resume_engine_in_child)() =
      Find<void()>("_ZN17grpc_event_engine12experimental13PostforkChildEv");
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
uint64_t generation = 0;
// Gives a child an epoll set of its own. gRPC has room for one such function, and its engine's idle
// poller takes that room. The child would then share the parent's set, and each get the other's
// events.
Reset reset_poller = nullptr;

// Stopping an executor needs one of gRPC's execution contexts. The public way into one is to be
// called while it destroys a buffer.
void StopThreads() {
  kHooks.stop_engine();
  static char byte = 0;
  grpc_slice slice = grpc_slice_new(&byte, 1, [](void* /*byte*/) {
    kHooks.run_timers(false);
    kHooks.run_executors(false);
  });
  grpc_byte_buffer* const buffer = grpc_raw_byte_buffer_create(&slice, 1);
  grpc_slice_unref(slice);
  grpc_byte_buffer_destroy(buffer);
}

void BeforeFork() {
  CloseGate();
  if (state != Grpc::kRunning) return;
  // gRPC would stop them itself, but silently does nothing at all if one of them is at work.
  StopThreads();
  grpc_prefork();
}

void InParent() {
  if (state == Grpc::kRunning) {
    grpc_postfork_parent();
    kHooks.resume_engine_in_parent();
  }
  OpenGate();
}

void InChild() {
  ++generation;
  if (state == Grpc::kRunning) state = Grpc::kStopped;
  if (state == Grpc::kRunningWithoutHooks) state = Grpc::kLost;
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
  // It never connects and is never freed, so that the engine can't be shutting down during a fork.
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
  kHooks.resume_engine_in_child();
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
