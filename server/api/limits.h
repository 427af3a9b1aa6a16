#pragma once

#include <cstdint>

namespace polyrules::api {

// Past one of these a request is refused with RESOURCE_EXHAUSTED, the limit's name and its value.
struct Limits {
  uint64_t request_bytes = uint64_t{4} << 20;
  uint64_t stacks = 10'000;
  uint64_t nesting = 16;
  uint64_t quantity = 2'147'483'647;
  uint64_t monsters = 10'000;
  uint64_t actions = 1'000;
  uint64_t turns = 1'000'000;
  uint64_t trials = 1'000'000'000'000;
  // In one reply. This one alone can't be known before playing.
  uint64_t events = 100'000;
  // For exact odds of one tally. Past it the tally is sampled, and not refused.
  uint64_t odds_steps = 20'000'000;
  // Of all the worlds of one session.
  uint64_t session_bytes = uint64_t{4} << 20;
  // For one simulation; 0 means one for each core.
  uint64_t threads = 0;
};

// The most that the core's types allow a server's flags to set.
inline constexpr uint64_t kMostStacks = 60'000;
inline constexpr uint64_t kMostNesting = 30;
inline constexpr uint64_t kMostQuantity = 2'147'483'647;
inline constexpr uint64_t kMostMonsters = 30'000;
inline constexpr uint64_t kMostActions = 5'000;

}  // namespace polyrules::api
