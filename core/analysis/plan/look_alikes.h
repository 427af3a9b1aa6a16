#pragma once

#include <span>
#include <vector>

#include "core/state/world.h"

namespace polyrules::plan {

inline constexpr size_t kMostTypes = 1024;
using TypeSet = EnumSet<ObjectId, kMostTypes>;

// Which types a look doesn't tell apart. Only those that the game makes are counted.
class LookAlikes {
 public:
  explicit LookAlikes(const World& world);

  // The types of its shuffle, or those with the same fixed look, such as the gray stones.
  std::span<const ObjectId> Alike(ObjectId type) const { return groups_[group_[Index(type)]]; }
  std::span<const ObjectId> WithLooks(ObjectClass object_class) const {
    return by_class_[Index(object_class)];
  }
  int Frequency(ObjectId type) const { return frequencies_[Index(type)]; }

  // The types that a player who has discovered nothing can't recognise.
  TypeSet AllHidden() const;
  // Takes a type out of `hidden`, and with it the last that is left of its group.
  void Discover(ObjectId type, TypeSet& hidden) const;

 private:
  std::vector<std::vector<ObjectId>> groups_;  // The first is empty.
  ByClass<std::vector<ObjectId>> by_class_;
  std::vector<size_t> group_;
  std::vector<int> frequencies_;
};

}  // namespace polyrules::plan
