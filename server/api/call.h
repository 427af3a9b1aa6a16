#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "core/analysis/simulate.h"
#include "server/api/limits.h"

namespace polyrules::api {

// The circumstances of one call.
struct Call {
  Limits limits;
  // Polled every few milliseconds, from any thread. Once it is true the call ends with CANCELLED.
  std::function<bool()> cancelled;
  // Where a simulation gets its threads. Default: it starts its own.
  RunTogether run_together;
  // If set, the trials that are played are added to it.
  std::atomic<uint64_t>* trials = nullptr;
};

}  // namespace polyrules::api
