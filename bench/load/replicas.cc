#include "bench/load/replicas.h"

#include <sys/socket.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "server/platform/sockets.h"
#include "server/runtime/identity.h"

namespace polyrules::load {
namespace {

constexpr Seconds kFaultTick{0.005};
// A client may send a call on a dead connection before it has noticed.
constexpr Seconds kTimeToNotice{0.25};
// Clients outlast a shorter freeze, since their pings wait 10 s.
constexpr Seconds kFatalFreeze{9};

Clock::time_point Within(double seconds, std::mt19937_64& random) {
  return After(Clock::now(), Seconds(std::uniform_real_distribution(0.0, seconds)(random)));
}

}  // namespace

absl::Status Replicas::Start() {
  absl::Status status;
  for (size_t i = 0; i < replicas_.size(); ++i) {
    replicas_[i].random.seed(3 * common_.seed + i);
    status.Update(Launch(i));
  }
  return status;
}

absl::Status Replicas::Launch(size_t index) {
  auto process = ServerProcess::Start("polyrules", ServeArguments(common_, addresses_[index]),
                                      common_.server_log);
  if (!process.ok()) return process.status();
  if (addresses_[index].port == 0) addresses_[index] = (*process)->address();
  Replica& replica = replicas_[index];
  replica.process = *std::move(process);
  replica.phase = Phase::kUp;
  replica.due = NextFault(replica.random);
  return absl::OkStatus();
}

Clock::time_point Replicas::NextFault(std::mt19937_64& random) const {
  return Within(2 * options_.interval, random);
}

absl::Status Replicas::InjectFaults(Clock::time_point end) {
  std::mt19937_64 random(3 * common_.seed + 2);
  Clock::time_point next_cut = options_.only_stops ? end : NextFault(random);
  const auto is_up = [](const Replica& replica) { return replica.phase == Phase::kUp; };
  while (Clock::now() < end || !std::ranges::all_of(replicas_, is_up)) {
    std::this_thread::sleep_for(kFaultTick);
    const Clock::time_point now = Clock::now();
    if (next_cut <= now && now < end) {
      CutAConnection(random);
      next_cut = NextFault(random);
    }
    for (size_t i = 0; i < replicas_.size(); ++i) {
      if (now < replicas_[i].due || (now >= end && is_up(replicas_[i]))) continue;
      if (absl::Status advanced = Advance(i); !advanced.ok()) return advanced;
    }
  }
  return absl::OkStatus();
}

absl::Status Replicas::Advance(size_t index) {
  Replica& replica = replicas_[index];
  switch (replica.phase) {
    case Phase::kUp: Strike(index); break;
    case Phase::kFrozen:
      replica.process->Signal(SIGCONT);
      replica.phase = Phase::kUp;
      replica.due = NextFault(replica.random);
      break;
    case Phase::kDraining: {
      const std::optional<bool> has_exited_well = replica.process->PollExit();
      if (!has_exited_well) break;
      if (!*has_exited_well) return absl::InternalError("a replica didn't exit with 0 on SIGTERM");
      replica.phase = Phase::kDown;
      replica.due = Within(options_.interval / 4, replica.random);
      break;
    }
    case Phase::kDrainingUntilKilled: Kill(index); break;
    case Phase::kDown: return Launch(index);
  }
  return absl::OkStatus();
}

void Replicas::Strike(size_t index) {
  Replica& replica = replicas_[index];
  const uint64_t roll = options_.only_stops ? 0 : replica.random() % 20;
  if (roll < 10) {
    ++counts_.stops;
    replica.process->Signal(SIGTERM);
    replica.phase = Phase::kDraining;
  } else if (roll < 12) {
    replica.process->Signal(SIGTERM);
    replica.phase = Phase::kDrainingUntilKilled;
    replica.due = Within(0.05, replica.random);
  } else if (roll < 15) {
    Kill(index);
  } else {
    ++counts_.freezes;
    replica.due = roll == 19 ? After(Clock::now(), Seconds(options_.longest_freeze))
                             : Within(std::min(options_.longest_freeze, 3.0), replica.random);
    if (replica.due - Clock::now() > kFatalFreeze) NoteCrash(index, replica.due);
    replica.process->Signal(SIGSTOP);
    replica.phase = Phase::kFrozen;
  }
}

void Replicas::Kill(size_t index) {
  Replica& replica = replicas_[index];
  ++counts_.kills;
  NoteCrash(index, Clock::time_point::max());
  replica.process.reset();
  NoteCrash(index, Clock::now());
  replica.phase = Phase::kDown;
  replica.due = Within(options_.interval / 4, replica.random);
}

void Replicas::CutAConnection(std::mt19937_64& random) {
  const size_t index = random() % replicas_.size();
  const uint64_t choice = random();
  std::vector<int> sockets;
  for (const int descriptor : platform::OpenDescriptors()) {
    const std::optional<platform::Peer> server = platform::RemoteEndOf(descriptor);
    if (server && server->port == addresses_[index].port) sockets.push_back(descriptor);
  }
  if (sockets.empty()) return;
  ++counts_.cuts;
  // A long freeze may last beyond this.
  NoteCrash(index, std::max(Clock::now(), last_crash_[index]));
  shutdown(sockets[choice % sockets.size()], SHUT_RDWR);
}

void Replicas::NoteCrash(size_t index, Clock::time_point until) {
  const std::scoped_lock lock(mutex_);
  last_crash_[index] = until;
}

bool Replicas::HasCrashed(std::string_view peer, Clock::time_point since) const {
  const uint16_t port = rpc::ReadPeer(std::string(peer)).port;
  const std::scoped_lock lock(mutex_);
  for (size_t i = 0; i < addresses_.size(); ++i) {
    const bool may_be_this = port != addresses_[1 - i].port;
    if (may_be_this && last_crash_[i] >= After(since, -kTimeToNotice)) return true;
  }
  return false;
}

}  // namespace polyrules::load
