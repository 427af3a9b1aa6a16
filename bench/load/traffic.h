// Simulated users, who send what a script says and score the replies.

#ifndef POLYRULES_BENCH_LOAD_TRAFFIC_H_
#define POLYRULES_BENCH_LOAD_TRAFFIC_H_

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
  using Then = std::function<void()>;

  virtual ~Traffic() = default;
  // Sends one user's next request, under the client's lock. `then`, if set, follows the reply
  // unless that user can send no more.
  virtual void Send(size_t user, Clock::time_point due, Then then) = 0;

  const Score& score() const { return score_; }
  Score TakeScore() { return std::exchange(score_, {}); }

 protected:
  void CountRight(Clock::time_point due);

  Score score_;
};

// Unary calls, which don't wait for each other.
class Callers final : public Traffic {
 public:
  // A deadline runs from when the call is due.
  Callers(Client& client, const Script& script, std::optional<Seconds> deadline = {})
      : client_(client), script_(script), deadline_(deadline) {}

  void Send(size_t user, Clock::time_point due, Then then) override;

 private:
  Client& client_;
  const Script& script_;
  std::optional<Seconds> deadline_;
  size_t next_ = 0;
};

// One session for each user. A command that falls due while the last is unanswered waits for it,
// and the wait counts as latency.
class Sessions final : public Traffic {
 public:
  Sessions(Client& client, const std::vector<Script>& scripts, size_t count);

  void Send(size_t user, Clock::time_point due, Then then) override;

 private:
  struct Turn {
    Clock::time_point due;
    Then then;
  };
  struct Bot {
    const Script* script = nullptr;
    Stream* stream = nullptr;
    size_t next = 0;
    // The first is under way.
    std::deque<Turn> turns;
    // Why the stream ended, if it has.
    absl::StatusCode end = absl::StatusCode::kOk;
  };

  void SendNext(Bot& bot);
  void Receive(Bot& bot, absl::StatusCode code, std::string_view reply);

  Client& client_;
  std::vector<Bot> bots_;
};

}  // namespace polyrules::load

#endif  // POLYRULES_BENCH_LOAD_TRAFFIC_H_
