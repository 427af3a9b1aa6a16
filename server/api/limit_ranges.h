#pragma once

#include <cstdint>

#include "server/api/limits.h"

namespace polyrules::api {

// What a user may set one of the limits to.
struct LimitRange {
  const char* name;
  const char* help;
  uint64_t Limits::*limit;
  uint64_t least;
  uint64_t most;
};

inline constexpr uint64_t kMostBytes = uint64_t{1} << 30;

inline constexpr LimitRange kLimitRanges[] = {
    {"request-bytes", "Size of a request", &Limits::request_bytes, 1, kMostBytes},
    {"stacks", "Stacks in a request", &Limits::stacks, 1, kMostStacks},
    {"nesting", "Containers within containers", &Limits::nesting, 1, kMostNesting},
    {"quantity", "Units in a stack", &Limits::quantity, 1, kMostQuantity},
    {"monsters", "Monsters in a request", &Limits::monsters, 1, kMostMonsters},
    {"actions", "Actions in a request", &Limits::actions, 1, kMostActions},
    {"turns", "Turns waited in a request", &Limits::turns, 1, INT32_MAX},
    {"trials", "Trials in a simulation", &Limits::trials, 1, UINT64_MAX},
    {"events", "Events in a reply", &Limits::events, 1, INT32_MAX},
    {"odds-steps", "Work on one tally of exact odds", &Limits::odds_steps, 1000, uint64_t{1} << 40},
    {"session-bytes", "Memory for the worlds of a session", &Limits::session_bytes, 1, kMostBytes},
    {"threads", "Threads for a simulation; 0 is one a core", &Limits::threads, 0, 1024},
};

}  // namespace polyrules::api
