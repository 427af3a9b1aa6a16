// Simulated users, who send what a script says and score the replies.

#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "bench/load/client.h"
#include "bench/load/exchange.h"
#include "bench/load/score.h"

namespace polyrules::load {

// Its scripts must outlive the client, and the client must be drained before it goes.
class Traffic {
 public:
  using OnDone = std::function<void()>;

  virtual ~Traffic() = default;
  // Sends one user's next request, under the client's lock. `then`, if set, follows the reply
  // unless that user can send no more.
  virtual void Send(size_t user, Clock::time_point due, OnDone on_done) = 0;

  const Score& score() const { return score_; }
  Score TakeScore() { return std::exchange(score_, {}); }

 protected:
  void CountRight(Clock::time_point due);

  Score score_;
};

// Unary calls, which don't wait for each other.
class UnaryTraffic final : public Traffic {
 public:
  // A deadline runs from when the call is due.
  UnaryTraffic(AsyncClient& client, const CallScript& script, std::optional<Seconds> deadline = {})
      : client_(client), script_(script), deadline_(deadline) {}

  void Send(size_t user, Clock::time_point due, OnDone on_done) override;

 private:
  AsyncClient& client_;
  const CallScript& script_;
  std::optional<Seconds> deadline_;
  size_t next_ = 0;
};

// One session for each user. A command that falls due while the last is unanswered waits for it,
// and the wait counts as latency.
class SessionTraffic final : public Traffic {
 public:
  SessionTraffic(AsyncClient& client, const std::vector<CallScript>& scripts, size_t count);

  void Send(size_t user, Clock::time_point due, OnDone on_done) override;

 private:
  struct PendingCommand {
    Clock::time_point due;
    OnDone on_done;
  };
  struct Bot {
    const CallScript* script = nullptr;
    std::shared_ptr<Stream> stream;
    size_t next = 0;
    // The first is under way.
    std::deque<PendingCommand> pending;
    // Why the stream ended, if it has.
    absl::StatusCode end = absl::StatusCode::kOk;
  };

  void SendNext(Bot& bot);
  void Receive(Bot& bot, absl::StatusCode code, std::string_view reply);

  AsyncClient& client_;
  std::vector<Bot> bots_;
};

}  // namespace polyrules::load
