#pragma once

#include <string>
#include <vector>

#include "core/analysis/relevance.h"
#include "core/state/item.h"
#include "server/api/read/by_stack.h"

namespace polyrules::api {

// Summed over a scenario's stacks. It bounds the time and memory that partial knowledge takes.
inline constexpr uint64_t kMostCandidates = 250'000;

// What one item of a request leaves open, before the rest of the scenario narrows it.
struct UnresolvedItem {
  struct Default {
    EnumSet<Influence> influences;
    std::string sentence;
  };

  std::vector<Item> candidates;  // The stack as each type that its own facts allow.
  std::string subject;           // For assumptions; empty if the player has identified it.
  bool shares_type = false;      // With every other item of the same subject: a shuffled look.
  bool blessing = false;
  std::string path;  // Of the item.
  std::string appearance;
  std::string called;
  int price = 0;
  bool shows_enchantment = false;
  std::vector<Default> defaults;
};

// Stacks that were given in full have none.
using UnresolvedItems = ByStack<UnresolvedItem>;

}  // namespace polyrules::api
