#include "server/pool/scheduler.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace polyrules::pool {
namespace {

// Calls that share the workers evenly all finish late. So every other slice goes to the one that is
// furthest on, unless it has had so many that it may have no end.
constexpr uint64_t kMostSeniorSlices = 5000;

// After so many slices a call has all the memory that it will, and its claim is cut to that. It
// takes fewer of those in which it doesn't grow.
constexpr int kClaimSlices = 1000;
constexpr int kSteadySlices = 125;
// More heavy calls at once would only take more memory. A connection with none may go to twice
// this.
constexpr int kClaimsPerWorker = 2;

// A call is refused at once if it would wait for over a quarter of its timeout, since the answer
// would be late. A burst tells nothing of that until it has stood for a fifth.
constexpr int kWaitsPerTimeout = 4;
constexpr int kBacklogsPerTimeout = 5;

constexpr char kQueueLimit[] = "queued calls";

}  // namespace

template <typename Accept, typename Key>
Scheduler::Ticket* Scheduler::Least(Accept accept, Key key) const {
  Ticket* least = nullptr;
  for (Ticket* ticket : tickets_) {
    if (accept(*ticket) && (least == nullptr || key(*ticket) < key(*least))) least = ticket;
  }
  return least;
}

absl::Status Scheduler::QueueIsFull(const Capacity& capacity) {
  return AtLimitError(kQueueLimit, capacity.queue);
}

absl::StatusOr<Scheduler::Ticket*> Scheduler::Add(Ticket& ticket, const Client& client,
                                                  Clock::time_point now, Clock::duration timeout) {
  if (IsBehind(client, now, timeout))
    return OverloadError(kQueueLimit,
                         "this client's queued calls are too far behind for its deadline");
  Ticket* displaced = nullptr;
  const uint64_t extra_long_calls = long_calls_ - std::min(long_calls_, capacity_.long_calls);
  if (waiting_ + extra_long_calls >= capacity_.queue) {
    displaced = Displaced(client);
    if (displaced == nullptr) return QueueIsFull(capacity_);
  }
  // A new tenant joins the back of the line to start, or leaving and coming back would jump it.
  ticket.account_ = accounts_.try_emplace(client.account, Tenant{.last_start = turn_}).first;
  ticket.connection_ =
      connections_.try_emplace(client.connection, Tenant{.last_start = turn_}).first;
  ++ticket.account_->second.calls;
  ++ticket.connection_->second.calls;
  ticket.arrival_ = now;
  ticket.queued_ahead_ = ticket.connection_->second.queued++;
  tickets_.push_back(&ticket);
  ++waiting_;
  return displaced;
}

bool Scheduler::IsBehind(const Client& client, Clock::time_point now,
                         Clock::duration timeout) const {
  const auto connection = connections_.find(client.connection);
  if (connection == connections_.end()) return false;
  for (const Ticket* oldest : tickets_) {
    const Clock::duration backlog = now - oldest->arrival_;
    if (backlog <= timeout / kBacklogsPerTimeout) break;
    if (oldest->stage_ != Stage::kQueued || oldest->connection_ != connection) continue;
    // It has taken that long to get through those that were ahead of the oldest.
    return backlog / (oldest->queued_ahead_ + 1) * connection->second.queued >=
           timeout / kWaitsPerTimeout;
  }
  return false;
}

// The latest waiting call of whoever has most, if that leaves them no fewer than the newcomer.
Scheduler::Ticket* Scheduler::Displaced(const Client& newcomer) const {
  const auto calls_of = [](const Tenants& tenants, const std::string& name) {
    const auto found = tenants.find(name);
    return found == tenants.end() ? 0 : found->second.calls;
  };
  const auto account = accounts_.find(newcomer.account);
  const uint64_t account_calls = calls_of(accounts_, newcomer.account);
  const uint64_t connection_calls = calls_of(connections_, newcomer.connection);
  const auto has_more = [&](const Ticket& ticket) {
    return (ticket.stage_ == Stage::kQueued || ticket.stage_ == Stage::kDeferred) &&
           (ticket.account_ == account ? ticket.connection_->second.calls > connection_calls + 1
                                       : ticket.account_->second.calls > account_calls + 1);
  };
  return Least(has_more, [](const Ticket& ticket) {
    return std::tuple(~ticket.account_->second.calls, ~ticket.connection_->second.calls,
                      -ticket.arrival_.time_since_epoch());
  });
}

void Scheduler::Remove(Ticket& ticket) {
  SetShare(ticket, 0);
  SetStage(ticket, Stage::kFirstSlice);
  std::erase(tickets_, &ticket);
  if (--ticket.account_->second.calls == 0) accounts_.erase(ticket.account_);
  if (--ticket.connection_->second.calls == 0) connections_.erase(ticket.connection_);
  Resume();
}

// New calls get every other slice, so that a short one never waits for the long ones.
Scheduler::Ticket* Scheduler::Next() {
  Ticket* ticket = is_start_due_ ? NextToStart() : nullptr;
  if (ticket == nullptr) ticket = NextLong();
  if (ticket == nullptr) ticket = NextToStart();
  if (ticket != nullptr) is_start_due_ = ticket->stage_ == Stage::kLong;
  return ticket;
}

Scheduler::Ticket* Scheduler::NextToStart() {
  if (waiting_ == deferred_) return nullptr;
  Ticket* const next =
      Least([](const Ticket& ticket) { return ticket.stage_ == Stage::kQueued; }, StartOrder);
  CountStart(*next);
  SetStage(*next, Stage::kFirstSlice);
  return next;
}

std::pair<uint64_t, uint64_t> Scheduler::StartOrder(const Ticket& ticket) {
  return {ticket.account_->second.last_start, ticket.connection_->second.last_start};
}

void Scheduler::CountStart(Ticket& ticket) {
  ticket.account_->second.last_start = ticket.connection_->second.last_start = ++turn_;
}

Scheduler::Ticket* Scheduler::NextLong() {
  if (long_calls_ == 0) return nullptr;
  const auto is_ready = [](const Ticket& ticket) { return ticket.ready_threads_ > 0; };
  const auto is_senior = [&](const Ticket& ticket) {
    return is_ready(ticket) && ticket.slices_ < kMostSeniorSlices;
  };
  // Others may be waiting for what a claim holds.
  const auto seniority = [](const Ticket& ticket) {
    return std::pair(ticket.claim_slices_ == 0, ~ticket.slices_);
  };
  Ticket* next = is_senior_due_ ? Least(is_senior, seniority) : nullptr;
  if (next != nullptr) {
    is_senior_due_ = false;
  } else {
    next = Least(is_ready, [](const Ticket& ticket) {
      return std::tuple(ticket.account_->second.last_slice, ticket.connection_->second.last_slice,
                        ticket.last_slice_);
    });
    if (next == nullptr) return nullptr;
    is_senior_due_ = true;
    next->last_slice_ = ++turn_;
    next->account_->second.last_slice = next->connection_->second.last_slice = turn_;
  }
  --next->ready_threads_;
  return next;
}

Scheduler::Verdict Scheduler::Continue(Ticket& ticket, uint64_t peak, bool can_repeat) {
  ++ticket.slices_;
  const bool has_grown = peak > std::exchange(ticket.peak_, peak);
  if (peak > memory_.largest()) return Verdict::kTooLarge;
  if (peak <= ticket.share_ && ticket.stage_ == Stage::kLong) {
    const int spent = has_grown ? 1 : kClaimSlices / kSteadySlices;
    if (ticket.claim_slices_ > spent) {
      ticket.claim_slices_ -= spent;
    } else if (ticket.claim_slices_ > 0) {
      const uint64_t needed = std::max(peak + peak / 4, ticket.least_share_);
      SetShare(ticket, std::min(ticket.share_, needed));
      Resume();
    }
    return Verdict::kGoOn;
  }
  const bool is_large = memory_.LaneOf(peak) == Lane::kLarge;
  const bool starts_claim = is_large && memory_.LaneOf(ticket.share_) == Lane::kSmall;
  const uint64_t share = starts_claim ? memory_.ClaimFor(peak) : memory_.ShareFor(peak);
  if (can_repeat && !(HasLongPlace(ticket) && MayGrow(ticket, share))) {
    ticket.next_share_ = share;
    // With its next claim cut to less, it would be deferred at the same point again.
    if (is_large) ticket.least_share_ = memory_.ShareFor(peak);
    return Verdict::kDefer;
  }
  SetStage(ticket, Stage::kLong);
  SetShare(ticket, share, starts_claim ? kClaimSlices : ticket.claim_slices_);
  if (starts_claim) Resume();
  return Verdict::kGoOn;
}

bool Scheduler::Promote(Ticket& ticket) {
  if (HasLongPlace(ticket)) SetStage(ticket, Stage::kLong);
  return ticket.stage_ == Stage::kLong;
}

void Scheduler::Defer(Ticket& ticket) {
  SetShare(ticket, 0);
  SetStage(ticket, Stage::kDeferred);
  ticket.slices_ = 0;
  Resume();
}

void Scheduler::Resume() {
  // Nobody passes the first in a lane's line, or a call with a larger need would never start.
  is_lane_awaited_ = {};
  const auto is_eligible = [&](const Ticket& ticket) {
    return ticket.stage_ == Stage::kDeferred &&
           !is_lane_awaited_[memory_.LaneOf(ticket.next_share_)] && HasLongPlace(ticket) &&
           IsWithinItsPart(ticket, ticket.next_share_);
  };
  const auto order = [](const Ticket& ticket) {
    return std::tuple(ticket.account_->second.long_calls, ticket.connection_->second.long_calls,
                      StartOrder(ticket));
  };
  while (Ticket* const next = deferred_ > 0 ? Least(is_eligible, order) : nullptr) {
    const Lane lane = memory_.LaneOf(next->next_share_);
    uint64_t share = next->next_share_;
    // With no claim to wait for, the calls that hold the rest may never end, so less has to do.
    if (lane == Lane::kLarge && claims_ == 0)
      share = std::min(share, std::max(memory_.left(lane), next->least_share_));
    if (!HasRoom(*next, share)) {
      is_lane_awaited_[lane] = true;
      continue;
    }
    CountStart(*next);
    SetStage(*next, Stage::kLong);
    SetShare(*next, share, lane == Lane::kLarge ? kClaimSlices : 0);
    Ready(*next);
  }
}

void Scheduler::SetStage(Ticket& ticket, Stage stage) {
  const auto count = [&](uint64_t change) {
    if (ticket.stage_ == Stage::kQueued || ticket.stage_ == Stage::kDeferred) waiting_ += change;
    if (ticket.stage_ == Stage::kQueued) ticket.connection_->second.queued += change;
    if (ticket.stage_ == Stage::kDeferred) deferred_ += change;
    if (ticket.stage_ != Stage::kLong) return;
    long_calls_ += change;
    ticket.account_->second.long_calls += change;
    ticket.connection_->second.long_calls += change;
  };
  count(-1);
  ticket.stage_ = stage;
  count(1);
}

void Scheduler::SetShare(Ticket& ticket, uint64_t share, int claim_slices) {
  const auto count = [&](uint64_t change) {
    if (ticket.claim_slices_ > 0) {
      claims_ += change;
      ticket.connection_->second.claims += change;
    } else {
      ticket.connection_->second.settled_bytes[memory_.LaneOf(ticket.share_)] +=
          change * ticket.share_;
    }
  };
  count(-1);
  memory_.Change(ticket.share_, share);
  ticket.share_ = share;
  ticket.claim_slices_ = claim_slices;
  count(1);
}

// A connection may always have its even part, so that endless calls can't shut it out.
bool Scheduler::HasLongPlace(const Ticket& ticket) const {
  const uint64_t even_part = std::max<uint64_t>(capacity_.long_calls / connections_.size(), 1);
  return ticket.stage_ == Stage::kLong || long_calls_ < capacity_.long_calls ||
         ticket.connection_->second.long_calls < even_part;
}

// For a call that has nothing in the lane of `share`.
bool Scheduler::HasRoom(const Ticket& ticket, uint64_t share) const {
  const Lane lane = memory_.LaneOf(share);
  const int most_claims =
      kClaimsPerWorker * capacity_.workers * (ticket.connection_->second.claims == 0 ? 2 : 1);
  return share <= memory_.left(lane) &&
         (lane == Lane::kSmall || std::cmp_less(claims_, most_claims));
}

// As in a Quota, what a connection holds for long may not be more than it leaves free.
bool Scheduler::IsWithinItsPart(const Ticket& ticket, uint64_t share) const {
  const Lane lane = memory_.LaneOf(share);
  const uint64_t settled = ticket.connection_->second.settled_bytes[lane];
  return settled == 0 || settled + share <= memory_.left(lane);
}

bool Scheduler::MayGrow(const Ticket& ticket, uint64_t share) const {
  const Lane lane = memory_.LaneOf(share);
  if (ticket.share_ > 0 && memory_.LaneOf(ticket.share_) == lane)
    return share - ticket.share_ <= memory_.left(lane);
  return !is_lane_awaited_[lane] && HasRoom(ticket, share) && IsWithinItsPart(ticket, share);
}

}  // namespace polyrules::pool
