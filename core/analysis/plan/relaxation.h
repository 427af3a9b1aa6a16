// An easier problem than the real one, whose value no plan can beat. Everything is identified, no
// golem rises, the beam reaches every portion, and the units of a class can be regrouped at will.
// Each unit is then a Markov decision process of its own.

#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/plan/holy_water.h"

namespace polyrules::plan {

class Relaxation {
 public:
  // The stacks are seen with a clear sight.
  Relaxation(Kinds& kinds, const Question& question, const Inventory& inventory,
             const std::vector<Dips>& dips);

  // By charges, from 0 to the most that there may be.
  std::vector<double> UpperBounds();
  // By entry: whether a zap could make it count for the want.
  std::vector<bool> CanBecome(size_t want);

 private:
  using ByCharges = std::vector<double>;
  using Table = std::vector<std::vector<double>>;  // By charges and node.

  struct Edge {
    uint32_t to = 0;
    int32_t units = 0;
    double probability = 0;
  };
  // A family that the inventory has or can come to.
  struct Node {
    FamilyId family = 0;
    std::vector<std::vector<Edge>> zaps;  // By the size of the portion, from 1.
    std::vector<std::vector<Edge>> dips;
  };
  // Caps and restore ability tie the stacks together. A part of each capped want's value is bounded
  // for all stacks at once, and each potion has a price, which leaves the rest a plain sum.
  struct Multipliers {
    std::vector<double> capped;  // By want.
    double of_fixing = 0;
  };

  uint32_t NodeOf(FamilyId family);
  void Expand(uint32_t index);
  int64_t UnitsOfClass(const Family& family) const;
  // Backward induction from the last row, in which every unit may be dipped `dips` times.
  // `improve` is given a node's edges for each size, the row that they lead to, and its figure.
  template <typename Improve>
  Table Induct(const std::vector<double>& last, int charges, int dips, Improve improve);
  // The most that a unit can expect, at these values of a unit of each want.
  Table ValuesAt(const std::vector<double>& prices, double of_fixing, int charges, int dips);
  double ValueOf(Kind kind, const std::vector<double>& row) const;
  // The most that one potion of polymorph can add.
  double GainOfDip(const Table& values) const;
  ByCharges SumOver(const Table& values);
  ByCharges SumAt(const Multipliers& multipliers);
  // The least that the mean of z^n can be for the inventory, from the same for each unit.
  double LeastPowerOfAll(double z, const std::vector<double>& row) const;
  // The most that can be expected of min(n, cap), where n units end with a claim that counts.
  ByCharges MostCounted(int32_t cap, absl::FunctionRef<bool(Claim)> counts);

  Kinds& kinds_;
  const Question& question_;
  const Inventory& inventory_;
  const std::vector<Dips>& dips_;
  ByClass<int64_t> units_{};
  std::vector<Node> nodes_;
  absl::flat_hash_map<FamilyId, uint32_t> node_of_;
  int64_t edges_ = 0;
};

}  // namespace polyrules::plan
