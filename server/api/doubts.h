#ifndef POLYRULES_SERVER_API_DOUBTS_H_
#define POLYRULES_SERVER_API_DOUBTS_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/state/item.h"

namespace polyrules::api {

// Summed over a scenario's stacks. It bounds the time and memory that partial knowledge takes.
inline constexpr uint64_t kMostCandidates = 250'000;

// What one item of a request leaves open, before the rest of the scenario narrows it.
struct Doubt {
  std::vector<Item> candidates;  // The stack as each type that its own facts allow.
  std::string subject;           // For assumptions; empty if the player has identified it.
  bool shares_type = false;      // With every other item of the same subject: a shuffled look.
  bool blessing = false;
  std::string path;  // Of the item.
};

// The doubts of a scenario, by stack.
class Doubts {
 public:
  bool empty() const { return doubts_.empty(); }

  void Add(ItemId id, Doubt doubt) {
    index_[id] = doubts_.size();
    doubts_.push_back(std::move(doubt));
  }

  void Copy(ItemId original, ItemId copy) {
    const auto found = index_.find(original);
    if (found == index_.end()) return;
    const size_t index = found->second;  // Inserting can move it.
    index_[copy] = index;
  }

  // Null for a stack that was given in full.
  const Doubt* Of(ItemId id) const {
    const auto found = index_.find(id);
    return found == index_.end() ? nullptr : &doubts_[found->second];
  }

  // Returns the sum so far.
  uint64_t CountCandidates(uint64_t more) { return candidates_ += more; }

 private:
  std::vector<Doubt> doubts_;
  absl::flat_hash_map<ItemId, size_t> index_;
  uint64_t candidates_ = 0;
};

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_DOUBTS_H_
