#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/catalog/ruleset.h"
#include "core/chance/lottery.h"

namespace polyrules::env {

// What unidentified items look like. A look is named by the first type that has it in the tables.
class Looks {
 public:
  // Each type's look, by id.
  using Assignment = std::vector<ObjectId>;

  explicit Looks(const Ruleset& ruleset);

  const Assignment& unshuffled() const { return unshuffled_; }
  // The sets of types that can't be told apart before one is identified. The shuffled ones are
  // first.
  const std::vector<std::vector<ObjectId>>& guises() const { return guises_; }
  // Of a type that isn't obvious.
  size_t GuiseOf(ObjectId type) const { return guise_of_[Index(type)]; }
  // The same type's guise, by how often the game makes each of its types. All have some chance.
  Tickets LotteryOf(ObjectId type) const { return lotteries_[GuiseOf(type)].tickets(); }
  bool IsShuffled(ObjectId type) const { return GuiseOf(type) < groups_.size(); }
  // Whether a shuffle could give this.
  bool IsPossible(const Assignment& looks) const;
  // Whether only this type can ever look as it does.
  bool IsObvious(ObjectId type) const { return is_obvious_[Index(type)]; }

 private:
  Assignment unshuffled_;
  std::vector<std::vector<ObjectId>> groups_;
  std::vector<std::vector<ObjectId>> guises_;
  std::vector<Lottery> lotteries_;
  std::vector<uint8_t> guise_of_;
  std::vector<bool> is_obvious_;
};

}  // namespace polyrules::env
