#include "python/bindings/gate.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace polyrules::python {
namespace {

struct Gate {
  std::mutex mutex;
  std::condition_variable changed;
  std::atomic<bool> closed = false;
  int inside = 0;
};

// Never freed, because threads wait at it for ever once the process exits.
Gate* gate = new Gate;
thread_local int depth = 0;

void Enter() {
  std::unique_lock lock(gate->mutex);
  gate->changed.wait(lock, [] { return !gate->closed; });
  ++gate->inside;
}

void Leave() {
  const std::lock_guard lock(gate->mutex);
  if (--gate->inside == 0 && gate->closed) gate->changed.notify_all();
}

}  // namespace

InsideGate::InsideGate() {
  if (depth++ == 0) Enter();
}

InsideGate::~InsideGate() {
  if (--depth == 0) Leave();
}

OutsideGate::OutsideGate() : depth_(std::exchange(depth, 0)) {
  if (depth_ > 0) Leave();
}

OutsideGate::~OutsideGate() {
  if (depth_ > 0) Enter();
  depth = depth_;
}

void YieldGate() {
  if (gate->closed) const OutsideGate outside;
}

void CloseGate() {
  std::unique_lock lock(gate->mutex);
  gate->changed.wait(lock, [] { return !gate->closed; });
  gate->closed = true;
  gate->changed.wait(lock, [] { return gate->inside == 0; });
}

void OpenGate() {
  const std::lock_guard lock(gate->mutex);
  gate->closed = false;
  gate->changed.notify_all();
}

// The old one has waiters that the child lacks.
void OpenGateInChild() { gate = new Gate; }

}  // namespace polyrules::python
