#pragma once

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/state/item.h"

namespace polyrules::api {

// A fact about some of a scenario's stacks, which a stack's copies share.
template <typename Fact>
class ByStack {
 public:
  bool empty() const { return facts_.empty(); }

  void Add(ItemId id, Fact fact) {
    index_[id] = facts_.size();
    facts_.push_back(std::move(fact));
  }

  void Copy(ItemId original, ItemId copy) {
    const auto found = index_.find(original);
    if (found == index_.end()) return;
    const size_t index = found->second;  // Inserting can move it.
    index_[copy] = index;
  }

  // Null if the stack has none.
  const Fact* Of(ItemId id) const {
    const auto found = index_.find(id);
    return found == index_.end() ? nullptr : &facts_[found->second];
  }

 private:
  std::vector<Fact> facts_;
  absl::flat_hash_map<ItemId, size_t> index_;
};

}  // namespace polyrules::api
