#include "bench/load/pacing.h"

#include <algorithm>
#include <cmath>
#include <thread>

namespace polyrules::load {
namespace {

void KeepSending(Traffic& traffic, int user, Clock::time_point end, int64_t left) {
  const Clock::time_point now = Clock::now();
  if (left == 0 || now >= end) return;
  traffic.Send(user, now,
               [&traffic, user, end, left] { KeepSending(traffic, user, end, left - 1); });
}

}  // namespace

void OpenLoop::Run(Seconds length) {
  const Clock::time_point start = end_ == Clock::time_point() ? Clock::now() : end_;
  end_ = After(start, length);
  for (Flow& flow : flows_) {
    flow.left = std::llround(flow.per_second * length.count());
    flow.due = start;
    DrawNext(flow);
  }
  while (!flows_.empty()) {
    Flow& flow = *std::ranges::min_element(flows_, {}, &Flow::due);
    if (flow.left == 0) break;
    // gRPC's own timers round up to milliseconds, which is longer than a small call takes.
    std::this_thread::sleep_until(flow.due);
    const std::unique_lock lock = client_.Lock();
    lag_.Add(std::chrono::duration<double, std::milli>(Clock::now() - flow.due).count());
    flow.traffic->Send(flow.next_user++, flow.due, {});
    --flow.left;
    DrawNext(flow);
  }
  std::this_thread::sleep_until(end_);
}

void OpenLoop::DrawNext(Flow& flow) {
  if (flow.left == 0) {
    flow.due = Clock::time_point::max();
    return;
  }
  // The earliest of `left` uniform times in what remains.
  const double uniform = std::uniform_real_distribution<double>()(random_);
  const double share = 1 - std::pow(uniform, 1 / static_cast<double>(flow.left));
  flow.due = After(flow.due, Seconds(end_ - flow.due) * share);
}

void StartClosedLoop(AsyncClient& client, Traffic& traffic, int users, Clock::time_point end,
                     int64_t most) {
  const std::unique_lock lock = client.Lock();
  for (int user = 0; user < users; ++user) KeepSending(traffic, user, end, most);
}

}  // namespace polyrules::load
