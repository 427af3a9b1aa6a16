// Decides which call runs next, which must wait, and which is refused. It has no threads and no
// clock of its own, and is for one thread at a time.
//
// A call is queued for its first slice. To go on past that it needs a place among the long calls,
// and a share of memory. One that can't have them is deferred: it drops what it has done, and
// starts again when they are free. So a call that waits holds nothing but its request.

#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/pool/client.h"
#include "server/pool/memory_budget.h"

namespace polyrules::pool {

using Clock = std::chrono::steady_clock;

struct Capacity {
  int workers = 1;
  uint64_t queue = 1024;
  uint64_t long_calls = 64;
  uint64_t memory_bytes = uint64_t{1} << 30;
};

class Scheduler {
  // An account or a connection, for as long as it has calls.
  struct Tenant {
    uint64_t calls = 0;
    uint64_t queued = 0;
    uint64_t long_calls = 0;
    uint64_t claims = 0;
    // When it was last served, by `turn_`.
    uint64_t last_start = 0;
    uint64_t last_slice = 0;
    MemoryBudget::ByLane settled_bytes{};  // Its shares, but for claims.
  };
  using Tenants = std::map<std::string, Tenant>;

 public:
  // The scheduler's record of one call, which must stay in place from Add to Remove.
  class Ticket {
   public:
    // Since it last started from the beginning.
    uint64_t slices() const { return slices_; }

   private:
    friend class Scheduler;
    enum class Stage : uint8_t { kQueued, kFirstSlice, kLong, kDeferred };

    Stage stage_ = Stage::kQueued;
    Tenants::iterator account_;
    Tenants::iterator connection_;
    Clock::time_point arrival_;
    uint64_t queued_ahead_ = 0;  // On its connection, when it arrived.
    uint64_t last_slice_ = 0;
    uint64_t slices_ = 0;
    int ready_threads_ = 0;
    uint64_t peak_ = 0;
    uint64_t share_ = 0;
    uint64_t next_share_ = 0;   // What it needs to start again.
    uint64_t least_share_ = 0;  // Which its claim is never cut below.
    // While it is above 0, the share is a claim: enough for the worst case.
    int claim_slices_ = 0;
  };

  enum class Verdict : uint8_t { kGoOn, kDefer, kTooLarge };

  explicit Scheduler(const Capacity& capacity)
      : capacity_(capacity), memory_(capacity.memory_bytes) {}

  // Returns the call that must give up its place to this one, which may be null. `timeout` is the
  // time until its deadline.
  absl::StatusOr<Ticket*> Add(Ticket& ticket, const Client& client, Clock::time_point now,
                              Clock::duration timeout);
  void Remove(Ticket& ticket);

  // The call to have a free worker, or null.
  Ticket* Next();
  // One of a long call's threads wants a slice, or no longer does.
  static void Ready(Ticket& ticket) { ++ticket.ready_threads_; }
  static void Withdraw(Ticket& ticket) { --ticket.ready_threads_; }

  // After each slice, with the most memory that the call has used. One that can't be repeated
  // overdraws where another would be deferred.
  Verdict Continue(Ticket& ticket, uint64_t peak, bool can_repeat);
  // Makes a running call a long one, if it may be.
  bool Promote(Ticket& ticket);
  // Once it has freed its memory.
  void Defer(Ticket& ticket);

  const std::vector<Ticket*>& tickets() const { return tickets_; }
  uint64_t waiting() const { return waiting_; }
  uint64_t running() const { return tickets_.size() - waiting_; }
  const MemoryBudget& memory() const { return memory_; }
  static absl::Status QueueIsFull(const Capacity& capacity);

 private:
  using Stage = Ticket::Stage;
  using Lane = MemoryBudget::Lane;

  // The first of those with the least key.
  template <typename Accept, typename Key>
  Ticket* Least(Accept accept, Key key) const;
  Ticket* NextToStart();
  Ticket* NextLong();
  Ticket* Displaced(const Client& newcomer) const;
  bool IsBehind(const Client& client, Clock::time_point now, Clock::duration timeout) const;
  static std::pair<uint64_t, uint64_t> StartOrder(const Ticket& ticket);
  void CountStart(Ticket& ticket);
  // Lets deferred calls go on, as far as there is room.
  void Resume();

  void SetStage(Ticket& ticket, Stage stage);
  void SetShare(Ticket& ticket, uint64_t share, int claim_slices = 0);
  bool HasLongPlace(const Ticket& ticket) const;
  bool HasRoom(const Ticket& ticket, uint64_t share) const;
  bool IsWithinItsPart(const Ticket& ticket, uint64_t share) const;
  bool MayGrow(const Ticket& ticket, uint64_t share) const;

  Capacity capacity_;
  MemoryBudget memory_;
  Tenants accounts_;
  Tenants connections_;
  std::vector<Ticket*> tickets_;  // In order of arrival.
  uint64_t waiting_ = 0;          // Queued or deferred.
  uint64_t deferred_ = 0;
  uint64_t long_calls_ = 0;
  uint64_t claims_ = 0;
  std::array<bool, 2> is_lane_awaited_{};
  uint64_t turn_ = 0;
  bool is_start_due_ = true;
  bool is_senior_due_ = true;
};

}  // namespace polyrules::pool
