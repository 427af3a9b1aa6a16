#pragma once

// What a user's start leaves unknown, for as long as it can bear on play: Luck, and the types and
// blessings of what is in use, of stones, and of a monster's belongings. Items are followed by id.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/chance/dice.h"
#include "core/state/actions.h"

namespace polyrules::env {

class HiddenFacts {
 public:
  HiddenFacts() = default;
  explicit HiddenFacts(const Scenario& scenario);

  bool empty() const { return types_.empty() && blessings_.empty() && !luck_; }

  // Draws each anew, with the odds that it had at the start.
  void Redraw(World& world, Dice& dice) const;
  // Gives each its likeliest value, and Luck its middle one, so that the world tells none.
  World Guess(World world) const;

  // Appends numbers from which Load gives the same.
  void Store(std::vector<int32_t>& numbers) const;
  // Nothing unless these are just such numbers.
  static std::optional<HiddenFacts> Load(std::span<const int32_t> numbers, const Ruleset& ruleset);

 private:
  struct Option {
    int value = 0;  // A type or a blessing.
    int weight = 0;
  };
  struct Fact {
    int Draw(Dice& dice) const;
    int Likeliest() const;

    bool is_shuffled = false;  // No other such fact has the same value.
    std::vector<ItemId> stacks;
    std::vector<Option> options;
  };

  bool DrawTypes(Dice& dice, std::vector<int>& types) const;
  static void SetType(const Fact& fact, int type, World& world);
  static void SetBlessing(const Fact& fact, int blessing, World& world);

  std::vector<Fact> types_;
  std::vector<Fact> blessings_;
  std::optional<Range> luck_;
};

}  // namespace polyrules::env
