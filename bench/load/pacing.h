// When requests are sent. No function here waits for the last replies.

#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "bench/load/traffic.h"

namespace polyrules::load {

// Sends requests when they fall due, whether or not earlier ones have been answered, so that a
// stall shows in the latency of everything that was due during it.
class OpenLoop {
 public:
  OpenLoop(AsyncClient& client, uint64_t seed) : client_(client), random_(seed) {}

  // Its users take turns.
  void Add(Traffic& traffic, double per_second) { flows_.push_back({&traffic, per_second}); }
  // Offers each rate times `length` requests, at independent uniform times: a Poisson process of a
  // known count. A further run goes on from where this one's time ends.
  void Run(Seconds length);

  // How late the generator itself sent them. The latencies include this.
  const Latencies& lag() const { return lag_; }

 private:
  struct Flow {
    Traffic* traffic = nullptr;
    double per_second = 0;
    size_t next_user = 0;
    int64_t left = 0;
    Clock::time_point due;
  };

  void DrawNext(Flow& flow);

  AsyncClient& client_;
  std::mt19937_64 random_;
  std::vector<Flow> flows_;
  Clock::time_point end_;
  Latencies lag_;
};

// Each user sends a request as soon as its last is answered, until `end` or until it has sent
// `most`.
void StartClosedLoop(AsyncClient& client, Traffic& traffic, int users, Clock::time_point end,
                     int64_t most = INT64_MAX);

}  // namespace polyrules::load
