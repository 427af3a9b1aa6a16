// Playing a plan to its end, by the rules themselves.

#ifndef POLYRULES_CORE_ANALYSIS_PLAN_REHEARSAL_H_
#define POLYRULES_CORE_ANALYSIS_PLAN_REHEARSAL_H_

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

struct Ending {
  UnitsByWant units;
  double value = 0;
  // How much better than expected the stacks fell, by the yardstick's values. Its mean is zero, so
  // taking it off the value leaves the mean and loses most of the noise.
  double luck = 0;
  int zaps = 0;
  bool golem = false;
};

class Rehearsal {
 public:
  Rehearsal(const Inventory& inventory, const Wishes& wishes, const Opening& opening, Policy policy,
            StackValues& yardstick)
      : inventory_(inventory),
        wishes_(wishes),
        opening_(opening),
        policy_(std::move(policy)),
        yardstick_(yardstick) {}

  Ending Play(int charges, Dice& dice);

 private:
  void Start(Dice& dice);
  void Lay(const Layout& layout);
  // Takes the measure of what the beam did, before the golems ate.
  double Luck(int charges);
  void PickUp();

  const Inventory& inventory_;
  const Wishes& wishes_;
  const Opening& opening_;
  Policy policy_;
  StackValues& yardstick_;

  World world_;
  EventLog log_;
  std::vector<Item> items_;                   // What the stacks really are.
  std::vector<Stack> stacks_;                 // What the policy takes them for.
  std::vector<Stack> laid_;                   // By the id that each portion has for this zap.
  std::vector<std::pair<Item, int>> fallen_;  // Likewise: each portion, and its distance.
};

}  // namespace polyrules::plan

#endif  // POLYRULES_CORE_ANALYSIS_PLAN_REHEARSAL_H_
