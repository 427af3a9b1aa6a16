#pragma once

#include <array>
#include <vector>

#include "core/catalog/ruleset.h"
#include "testing/input.h"

namespace polyrules::fuzz {

// Picks objects and species, mostly among those that some rule singles out.
class Favourites {
 public:
  static const Favourites& Of(const Ruleset& ruleset);

  ObjectId AnyObject(Input& input) const { return Pick(objects_, input); }
  ObjectId Wearable(Slot slot, Input& input) const { return Pick(by_slot_[Index(slot)], input); }
  ObjectId OfClass(ObjectClass object_class, Input& input) const {
    return input.Pick(by_class_[Index(object_class)]);
  }
  ObjectId DragonArmor(Input& input) const { return input.Pick(dragon_armor_); }
  SpeciesId AnySpecies(Input& input) const { return Pick(species_, input); }
  SpeciesId With(Trait trait, Input& input) const;

 private:
  // Groups of one kind each. A group is picked first, so the rarest kinds come up often.
  template <typename Id>
  using Groups = std::vector<std::vector<Id>>;

  template <typename Id>
  static Id Pick(const Groups<Id>& groups, Input& input) {
    return input.Pick(groups[input.Between(0, static_cast<int>(groups.size()) - 1)]);
  }

  explicit Favourites(const Ruleset& ruleset);
  void GroupObjects(const Ruleset& ruleset);
  void GroupSpecies(const Ruleset& ruleset);

  Groups<ObjectId> objects_;
  std::array<Groups<ObjectId>, kSlotNames.size()> by_slot_;
  ByClass<std::vector<ObjectId>> by_class_;
  std::vector<ObjectId> dragon_armor_;
  Groups<SpeciesId> species_;
  Groups<SpeciesId> by_trait_;
};

}  // namespace polyrules::fuzz
