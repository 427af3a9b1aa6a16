// The measurements. Each prints its method and figures, and fails on a wrong or lost reply, but
// never on a time.

#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "bench/load/crowd.h"
#include "bench/load/replicas.h"
#include "bench/load/target.h"

namespace polyrules::load {

struct MixOptions {
  double seconds = 30;
  Crowd crowd;
};
absl::Status RunMix(const CommonOptions& common, const MixOptions& options);

struct ChaosOptions {
  double seconds = 600;
  Crowd crowd{.bots = 500};
  FaultOptions faults;
};
absl::Status RunChaos(const CommonOptions& common, const ChaosOptions& options);

struct CeilingOptions {
  double seconds = 1;
  int repetitions = 7;
  int in_flight = 64;
  uint64_t trials = 1'000'000;
};
absl::Status RunCeiling(const CommonOptions& common, const CeilingOptions& options);

struct SoakOptions {
  double seconds = 600;
  int sessions = 1000;
  double usual_seconds = 120;
  int usual_sessions = 100;
  double rate = 4;
  double interval = 60;
};
absl::Status RunSoak(const CommonOptions& common, const SoakOptions& options);

struct SaturationOptions {
  double seconds = 15;
  double rate = 250;
  int simulations = 8;
  uint64_t long_trials = 3'000'000;
  uint64_t trials = 100'000;
  double deadline = 1;
  int repetitions = 5;
};
absl::Status RunSaturation(const CommonOptions& common, const SaturationOptions& options);

}  // namespace polyrules::load
