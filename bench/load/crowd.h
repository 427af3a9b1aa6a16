// Bots, trainers and planners.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/load/workload.h"

namespace polyrules::load {

struct Crowd {
  int bots = 200;
  int trainers = 4;
  int planners = 4;
  uint64_t trials = 100'000;
};

// A second, in the session of each bot.
inline constexpr double kCommandRate = 4;

struct UnaryFlow {
  std::string name;
  CallScript script;
  double per_second = 0;
};

// All that the crowd sends besides the sessions' commands.
std::vector<UnaryFlow> UnaryFlows(const Crowd& crowd, const ScriptFactory& factory);

// Lines for the head of a report.
std::string Describe(const Crowd& crowd, double seconds);

}  // namespace polyrules::load
