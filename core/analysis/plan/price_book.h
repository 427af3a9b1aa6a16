#pragma once

#include <span>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "core/analysis/plan/stack_values.h"

namespace polyrules::plan {

// The tables of values at every price that has come up. An item keeps its class, so each class has
// its own, which changes in the other classes' caps leave alone.
class PriceBook {
 public:
  PriceBook(Kinds& kinds, Tactics tactics);
  PriceBook(const PriceBook&) = delete;
  PriceBook& operator=(const PriceBook&) = delete;

  Kinds& kinds() { return kinds_; }
  const Tactics& tactics() const { return tactics_; }
  bool Concerns(size_t want, ObjectClass object_class) const {
    return concerns_[Index(object_class)][want];
  }

  // While nothing is held yet.
  StackValues& Base(FamilyId family);
  StackValues& At(Prices prices, ObjectClass object_class);

 private:
  Kinds& kinds_;
  Tactics tactics_;
  ByClass<std::vector<bool>> concerns_;
  ByClass<StackValues*> base_{};
  absl::node_hash_map<Prices, StackValues> values_;
};

// One position: what is better kept towards a cap or a potion of restore ability, and the prices
// that this leaves for the rest.
class Position {
 public:
  Position(PriceBook& book, std::span<const Stack> stacks, int charges);

  // By stack: the units that aren't set aside.
  const std::vector<Kind>& spare() const { return spare_; }
  const Prices& prices() const { return prices_; }
  StackValues& ValuesFor(FamilyId family);

 private:
  void SetAside(Kind& kind, int charges, int& potions);

  PriceBook& book_;
  std::vector<Kind> spare_;
  Prices prices_;
  ByClass<StackValues*> values_{};
};

}  // namespace polyrules::plan
