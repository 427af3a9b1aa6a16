#pragma once

// What a player could look up about a game's fodder: prices, look-alikes and odds.

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "core/env/piling/stack_table.h"

namespace polyrules::env::stash {

// Where a stack's type came from. The first two are changes, of a plain item and of a magical one.
enum Provenance : uint8_t { kFromPlain, kFromMagical, kGenerated, kProvenances };

using Weights = std::array<int32_t, kProvenances>;
// The weights of a class's types add up to about this, for each provenance.
inline constexpr double kWholeClass = 1 << 20;

inline constexpr int kMostGuises = 48;

using TypeSet = std::bitset<Stack::kTypes>;

// Sums of weights over some types.
struct Mass {
  Weights all{};
  Weights magical{};
  Weights price{};  // Each times its price.
};

class Tables {
 public:
  static constexpr uint8_t kNoGuise = kMostGuises;

  struct Type {
    Weights weights{};
    int16_t price = 0;   // What a unit is worth, whether or not it is wanted.
    int16_t chance = 0;  // Out of 1,000, that a change of a magical item makes it.
    ObjectClass object_class{};
    uint8_t guise = kNoGuise;
    bool is_magical = false;
    bool stacks = false;
    bool can_be_dipped = false;
  };

  // Types that look alike until they are identified, apart from the look that a shuffle gave each.
  struct Guise {
    std::vector<ObjectId> types;
    std::string name;
  };

  // What a beam does to a stack, other than change it.
  struct Fate {
    double left_alone = 0;
    double shudders = 0;
  };

  explicit Tables(const World& world);

  const Type& operator[](ObjectId type) const { return types_[Index(type)]; }
  const std::vector<Guise>& guises() const { return guises_; }
  const TypeSet& types_with_guises() const { return types_with_guises_; }
  // By guise, with nothing identified.
  const std::vector<Mass>& masses() const { return masses_; }
  // Those that the game makes.
  const std::vector<ObjectId>& TypesOf(ObjectClass object_class) const {
    return by_class_[Index(object_class)];
  }
  Fate FateOf(Stack stack) const { return fates_[stack.row()]; }

  // Adds the type's weights to the mass, or with a `sign` of -1 takes them off.
  void Weigh(ObjectId type, int sign, Mass& mass) const;

  const StackTable& stacks() const { return stacks_; }
  const Ruleset& ruleset() const { return stacks_.ruleset(); }

 private:
  void AddChanges(ObjectId from);
  void AddGuises();

  const StackTable& stacks_;
  std::vector<Type> types_;
  std::vector<Guise> guises_;
  TypeSet types_with_guises_;
  std::vector<Mass> masses_;
  ByClass<std::vector<ObjectId>> by_class_;
  std::vector<Fate> fates_;
};

// Whether a stash may start with the type. No change makes those that it may not.
bool IsOrdinary(const ObjectType& type);

}  // namespace polyrules::env::stash
