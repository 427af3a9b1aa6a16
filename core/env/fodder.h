#ifndef POLYRULES_CORE_ENV_FODDER_H_
#define POLYRULES_CORE_ENV_FODDER_H_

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
    const Sort& sort = sorts_[dice.Between(0, static_cast<int>(sorts_.size()) - 1)];
    const Plain& plain = plain_[dice.Pick<size_t>(types_[Index(sort.object_class)].tickets())];
    Item item = plain.item;
    item.buc = sort.buc;
    item.quantity = plain.stacks ? sort.units : 1;
    return item;
  }

 private:
  struct Sort {
    ObjectClass object_class{};
    Buc buc{};
    uint8_t units = 0;
  };
  struct Plain {
    Item item;
    bool stacks = false;
  };

  std::vector<Sort> sorts_;
  ByClass<Lottery> types_;
  std::vector<Plain> plain_;  // By type.
};

}  // namespace polyrules::env

#endif  // POLYRULES_CORE_ENV_FODDER_H_
