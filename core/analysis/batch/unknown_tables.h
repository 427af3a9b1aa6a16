#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "core/state/unknowns.h"
// The unknowns that bear on more than one stack, as *variables* that each trial draws first.

namespace polyrules {

// What such a variable is to a stack, or to Luck: one digit of an index into a list.
struct Digit {
  uint32_t variable = 0;
  uint32_t place = 1;
};

// Looks that must all be different types. A Markov chain deals them the types in the table's
// order, and each type goes to any of the alike looks that are left.
struct ShuffleChain {
  struct Step {
    uint32_t next_start = 0;  // The row of the step after.
    uint32_t next_mask = 0;
    uint32_t first_alike = 0;  // The variables of those looks lie together.
    uint16_t dealt = 0;        // To them, before this.
    uint16_t candidate = 0;
  };

  size_t looks = 0;
  uint32_t first_mask = 0;
  // By cell.
  std::vector<uint32_t> alias;
  std::vector<Step> steps;
};

struct UnknownTables {
  struct Independent {
    uint32_t variable = 0;
    uint32_t size = 0;
    std::vector<uint32_t> alias;  // Longer than that by kTableSlack.
  };

  size_t variables = 0;
  std::vector<Independent> independent;
  std::vector<ShuffleChain> shuffles;
  // The hero's Luck, with luck items. It is certain if there are no digits.
  std::vector<Digit> luck_digits;
  std::vector<int> lucks;
};

// All that a stack may be, by the digits of its variables.
struct DependentStack {
  std::vector<Digit> digits;
  std::vector<Item> items;
};

class UnknownTableBuilder {
 public:
  // `shared` is from DividedUnknowns. All must outlive it.
  UnknownTableBuilder(const Unknowns& shared, const World& start, UnknownTables& tables);

  // Fails if the tables would be too large, and says of what.
  absl::Status Build();

  DependentStack StackAt(Place place) const;

 private:
  struct TypeVariable {
    uint32_t variable = 0;
    const std::vector<Item>* candidates = nullptr;
  };

  uint32_t AddIndependent(const std::vector<double>& chances);
  // Returns the variable of each of its draws, or nothing if the chain is too long.
  std::optional<std::vector<uint32_t>> AddShuffle(const DistinctDraw& shuffle);
  bool AddLuck();

  const Unknowns& shared_;
  const World& start_;
  UnknownTables& tables_;
  std::map<Place, TypeVariable> types_;
  std::map<Place, uint32_t> blessings_;
  std::vector<uint32_t> sizes_;  // Of each variable that a stack has.
};

}  // namespace polyrules
