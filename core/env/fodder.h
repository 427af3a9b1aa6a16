#pragma once

#include <cstdint>
#include <vector>

#include "core/chance/dice.h"
#include "core/chance/lottery.h"
#include "core/state/world.h"

namespace polyrules::env {

inline constexpr int kLargestFodder = 6;

// Random stacks of the classes that players polypile, with types as often as the game makes them.
class Fodder {
 public:
  explicit Fodder(const World& world);

  // It has no id.
  Item Draw(Dice& dice) const {
    // One roll settles the class, the blessing and the size.
    const Variety& variety = varieties_[dice.Between(0, static_cast<int>(varieties_.size()) - 1)];
    const Plain& plain = plain_[dice.Pick<size_t>(types_[Index(variety.object_class)].tickets())];
    Item item = plain.item;
    item.buc = variety.buc;
    item.quantity = plain.stacks ? variety.units : 1;
    return item;
  }

 private:
  struct Variety {
    ObjectClass object_class{};
    Buc buc{};
    uint8_t units = 0;
  };
  struct Plain {
    Item item;
    bool stacks = false;
  };

  std::vector<Variety> varieties_;
  ByClass<Lottery> types_;
  std::vector<Plain> plain_;  // By type.
};

}  // namespace polyrules::env
