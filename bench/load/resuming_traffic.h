// Simulated users who outlive their server, as the manual tells clients to. What they lose to
// anything but a crash counts as lost.

#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "bench/load/replicas.h"
#include "bench/load/traffic.h"

namespace polyrules::load {

// Unary calls, which are sent again after a crash.
class RepeatingTraffic final : public Traffic {
 public:
  RepeatingTraffic(AsyncClient& client, const CallScript& script, const Replicas& replicas)
      : client_(client), script_(script), replicas_(replicas) {}

  void Send(size_t user, Clock::time_point due, OnDone on_done) override;
  uint64_t repeats() const { return repeats_; }

 private:
  void Attempt(const Exchange& exchange, Clock::time_point due);

  AsyncClient& client_;
  const CallScript& script_;
  const Replicas& replicas_;
  uint64_t repeats_ = 0;
};

// A session's script, with what its worlds must be before each command.
class ResumableScript {
 public:
  struct Worlds {
    Exchange farewell;  // It has no request.
    std::vector<Exchange> snapshots;
    std::vector<Exchange> restores;
  };

  explicit ResumableScript(CallScript script);

  const CallScript& script() const { return script_; }
  // Of a session that has been answered so many commands, going round and round.
  const Exchange& Command(size_t position) const;
  const Worlds& WorldsAt(size_t position) const;

 private:
  CallScript script_;
  std::vector<Worlds> worlds_;  // For two rounds. Later ones are like the second.
};

// One session for each user, who takes snapshots now and then. After a farewell it restores that,
// and after a crash it restores its snapshots and replays the commands since.
class ResumingTraffic final : public Traffic {
 public:
  ResumingTraffic(AsyncClient& client, std::span<const ResumableScript* const> scripts,
                  const Replicas& replicas);

  void Send(size_t user, Clock::time_point due, OnDone on_done) override;

  uint64_t farewells() const { return farewells_; }
  uint64_t replays() const { return replays_; }

 private:
  enum class Task : uint8_t { kRestoring, kPlaying, kSaving };

  struct Bot {
    const ResumableScript* script = nullptr;
    std::shared_ptr<Stream> stream;
    Clock::time_point last_heard;
    Task task = Task::kPlaying;
    size_t world = 0;     // The next to restore or save.
    size_t position = 0;  // Of the worlds on the server.
    size_t saved = 0;     // Of the worlds that the bot has.
    size_t reached = 0;   // Commands before this are replays.
    std::deque<Clock::time_point> due;
    bool has_given_up = false;
  };

  static const Exchange& NextExchange(Bot& bot);
  void SendNext(Bot& bot);
  void Receive(Bot& bot, const Exchange& exchange, std::string_view reply);
  void ReceiveFarewell(Bot& bot, std::string_view reply);
  void ReceiveEnd(Bot& bot, absl::StatusCode code, std::string_view peer);
  void Resume(Bot& bot);
  // Its commands from now on are lost.
  void GiveUp(Bot& bot);
  void GiveUpAsWrong(Bot& bot);

  AsyncClient& client_;
  const Replicas& replicas_;
  std::vector<Bot> bots_;
  uint64_t farewells_ = 0;
  uint64_t replays_ = 0;
};

}  // namespace polyrules::load
