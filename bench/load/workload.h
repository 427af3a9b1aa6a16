// What bots, trainers and planners ask, with the answers of the in-process engine.

#pragma once

#include <cstdint>
#include <vector>

#include "bench/load/exchange.h"

namespace polyrules::load {

inline constexpr int kApplySeeds = 256;
inline constexpr int kBatchSize = 100;

// Every request is about one pile of ten mixed stacks, but for the plans.
class ScriptFactory {
 public:
  // With `wrong_seeds` the expected replies are those of other seeds, so every check should fail.
  ScriptFactory(uint64_t seed, bool wrong_seeds) : seed_(seed), seed_offset_(wrong_seeds ? 1 : 0) {}

  CallScript Applies(bool omit_events = false) const;
  CallScript Batches() const;
  // 0 threads leaves their number to the server.
  CallScript Simulations(uint64_t trials, uint32_t threads) const;
  CallScript Odds() const;
  CallScript Plans() const;

  // A tree search, to be played round and round: a start, four forks with three zaps each, a
  // snapshot, a restore and a read of the state.
  std::vector<CallScript> Searches() const;
  // One such, on a pile of a thousand stacks.
  CallScript LargeSearch() const;
  // A start, `worlds` reseeded forks of that world, and then one zap in each.
  std::vector<CallScript> FirstZaps(int worlds) const;

 private:
  uint64_t seed_;
  uint64_t seed_offset_;
};

// Parses, answers and serialises as the server does, without gRPC.
absl::Status AnswerInProcess(const CallScript& script, const std::string& request,
                             std::string& reply);

}  // namespace polyrules::load
