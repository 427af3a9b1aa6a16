#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/chance/alias.h"
#include "core/env/piling/stack.h"
#include "core/state/world.h"

namespace polyrules::env {

// What a beam does to any stack of fodder, found by running the enumerator over the rules.
class StackTable {
 public:
  struct Outcome {
    Stack stack;  // With its marks. See Stack::After.
    double chance = 0;
  };

  // It is made when it is first needed, and lasts.
  static const StackTable& Of(const Ruleset& ruleset);

  // Whether it is a potion, scroll, ring, wand, amulet, tool or armour that a golem could eat.
  bool IsFodder(ObjectId type) const { return families_[Index(type)] != 0; }
  // The same, for one that is no artifact, holds nothing, and isn't in use.
  bool IsFodder(const Item& item) const;
  // Of fodder, with at most kMostUnits.
  Stack Pack(const Item& item) const {
    return {item.type, families_[Index(item.type)], item.material, item.buc, item.quantity};
  }
  // With the material that the tables give the type.
  Stack Pack(ObjectId type, Buc buc, int units) const {
    return {type, families_[Index(type)], ruleset_.TraitsOf(type).material, buc, units};
  }

  // Each outcome has its chance to within 2^-32, if the word is random. No stack is left alone.
  Stack Draw(Stack stack, uint32_t word) const {
    const Row row = rows_[stack.row()];
    return results_[row.start + DrawFromAliasRow(&alias_[row.start], row.mask, word)];
  }
  std::span<const Outcome> OutcomesOf(Stack stack) const { return outcomes_[stack.row()]; }

  // A dip changes a stack as a beam does. This one has the same changes, and never shudders for
  // sure.
  static Stack ForDip(Stack stack) { return stack.WithBuc(Buc::kBlessed); }

  const Ruleset& ruleset() const { return ruleset_; }

 private:
  struct Row {
    uint32_t start = 0;
    uint32_t mask = 0;
  };

  explicit StackTable(const Ruleset& ruleset);
  std::vector<Outcome> Enumerate(const Item& start, World& world) const;
  void AddRow(uint32_t index, std::vector<Outcome> outcomes);

  const Ruleset& ruleset_;
  std::vector<uint8_t> families_;  // By type; 0 for what is no fodder.
  std::vector<Row> rows_;
  std::vector<uint32_t> alias_;
  std::vector<Stack> results_;
  std::vector<std::vector<Outcome>> outcomes_;
};

// With what luck items add, Luck is within this either way.
inline constexpr int kWidestLuck = 20;

// As the hero's, each with its place from 1 for an id.
void StoreStacks(std::span<const Stack> stacks, World& world);
// False if the hero has anything but such stacks.
bool LoadStacks(const World& world, const StackTable& table, std::span<Stack> stacks);

// Whether polymorph can make it anything else.
inline bool CanChange(const ObjectTraits& type) {
  return !type.Is(Tag::kImmune) && !type.Is(Tag::kNeverChanges);
}

// Whether the outcome makes the stack a new item.
inline bool IsChange(Stack outcome) {
  return (outcome.bits() & (Stack::kAffected | Stack::kShuddered | Stack::kOnlyUnits)) ==
         Stack::kAffected;
}

}  // namespace polyrules::env
