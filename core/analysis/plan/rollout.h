// Playing a plan to its end, by the rules themselves.

#pragma once

#include <vector>

#include "core/analysis/plan/inventory.h"
#include "core/analysis/plan/stack_values.h"

namespace polyrules::plan {

// How a plan starts.
struct Opening {
  std::vector<int> holy_water;  // By entry of the inventory.
  std::vector<Stack> stacks;    // Likewise, after the holy water.
  Layout layout;
};

struct RolloutResult {
  UnitsByWant units;
  double value = 0;
  // How much better than expected the zaps came out, by the baseline's values. Its mean is zero, so
  // taking it off the value leaves the mean and loses most of the variance.
  double control_variate = 0;
  int zaps = 0;
  bool golem = false;
};

class Rollout {
 public:
  Rollout(const Inventory& inventory, const Objective& objective, const Opening& opening,
          Policy policy, StackValues& baseline)
      : inventory_(inventory),
        objective_(objective),
        opening_(opening),
        policy_(std::move(policy)),
        baseline_(baseline) {}

  RolloutResult Run(int charges, Dice& dice);

 private:
  void Start(Dice& dice);
  void Lay(const Layout& layout);
  // The last zap's term, from what the beam did before the golems ate.
  double ControlVariate(int charges);
  void PickUp();

  const Inventory& inventory_;
  const Objective& objective_;
  const Opening& opening_;
  Policy policy_;
  StackValues& baseline_;

  World world_;
  EventLog log_;
  std::vector<Item> items_;                   // What the stacks really are.
  std::vector<Stack> stacks_;                 // What the policy takes them for.
  std::vector<Stack> laid_;                   // By the id that each portion has for this zap.
  std::vector<std::pair<Item, int>> zapped_;  // Likewise: each portion, and its distance.
};

}  // namespace polyrules::plan
