// What bots, trainers and planners ask, with the answers of the in-process engine.

#ifndef POLYRULES_BENCH_LOAD_WORKLOAD_H_
#define POLYRULES_BENCH_LOAD_WORKLOAD_H_

#include <cstdint>
#include <vector>

#include "bench/load/exchange.h"

namespace polyrules::load {

inline constexpr int kApplySeeds = 256;
inline constexpr int kBatchSize = 100;

// Every request is about one pile of ten mixed stacks, but for the plans.
class Workload {
 public:
  // With `wrong_seeds` the expected replies are those of other seeds, so every check should fail.
  Workload(uint64_t seed, bool wrong_seeds) : seed_(seed), skew_(wrong_seeds ? 1 : 0) {}

  Script Applies(bool omit_events = false) const;
  Script Batches() const;
  // 0 threads leaves their number to the server.
  Script Simulations(uint64_t trials, uint32_t threads) const;
  Script Odds() const;
  Script Plans() const;

  // A tree search, to be played round and round: a start, four forks with three zaps each, a
  // snapshot, a restore and a read of the state.
  std::vector<Script> Searches() const;
  // A start, `worlds` reseeded forks of that world, and then one zap in each.
  std::vector<Script> FirstZaps(int worlds) const;

 private:
  uint64_t seed_;
  uint64_t skew_;
};

// Parses, answers and serialises as the server does, without gRPC.
absl::Status AnswerInProcess(const Script& script, const std::string& request, std::string& reply);

}  // namespace polyrules::load

#endif  // POLYRULES_BENCH_LOAD_WORKLOAD_H_
