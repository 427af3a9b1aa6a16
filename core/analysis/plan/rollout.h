// Playing a plan to its end, by the rules themselves.

#pragma once

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/plan/control_variates.h"
#include "core/analysis/plan/observer.h"
#include "core/analysis/plan/policy.h"

namespace polyrules::plan {

// How a plan starts.
struct Opening {
  std::vector<int> holy_water;  // By entry of the inventory.
  std::vector<Stack> stacks;    // Likewise, after the holy water.
  std::vector<uint32_t>
      identify;  // If there are any, the move depends on what they turn out to be.
  Move move;
  Supplies supplies;
};

struct RolloutResult {
  UnitsByWant units_before;
  UnitsByWant units;
  double value = 0;
  ControlVariates::Sums control_variates{};
  int zaps = 0;
  int dips = 0;
  bool golem = false;
  double golem_cost = 0;
  int treasures_lost = 0;  // Stacks that the plan would have kept out.
};

class Rollout {
 public:
  // `clear` has the opening's stacks as one would see them who can identify everything.
  Rollout(const Scenario& scenario, const Question& question, const Inventory& inventory,
          const Opening& opening, std::vector<Stack> clear, Observer& observer, Policy policy);

  RolloutResult Run(Dice& dice);

 private:
  static constexpr int kNoEntry = -1;

  // What a stack really is, and what the player knows of that.
  struct Truth {
    Item item;
    int entry = kNoEntry;  // While the player sees it as at the start.
    bool knows_blessing = true;
    bool is_recognised = false;
  };

  // A portion during a zap.
  struct Laid {
    Truth truth;
    Stack stack;
    int distance = 0;
    std::optional<Item> changed;
    int32_t units_left = 0;
    bool is_eaten = false;
  };

  void Start(Dice& dice);
  Stack View(const Truth& truth);
  void Identify(uint32_t index);
  Laid Take(Portion portion);
  // The player looks at what a move has left of a portion that it reached.
  void Inspect(Laid& laid);
  void PickUp(const Laid& laid);
  void MergeAlike();
  void Dip(Portion portion, Dice& dice, RolloutResult& result);
  void Zap(const Layout& layout, Dice& dice, RolloutResult& result);
  // Returns the distance of the farthest pile that was hit.
  int ReadEvents(RolloutResult& result);
  // With the restore ability shared out by what the player knows.
  UnitsByWant Count();

  const Scenario& scenario_;
  const Question& question_;
  const Inventory& inventory_;
  const Opening& opening_;
  std::vector<Stack> clear_;
  Observer& observer_;
  Policy policy_;
  Kinds& kinds_;
  ControlVariates controls_;

  World world_;
  EventLog log_;
  Supplies supplies_;
  std::vector<Truth> truths_;
  std::vector<Stack> stacks_;  // What the policy takes them for.
  std::vector<Laid> laid_;     // By the id that each portion has for this zap.
  absl::flat_hash_map<std::pair<ObjectId, FamilyId>, uint32_t> first_alike_;
  std::optional<UnitsByWant> units_before_;
};

}  // namespace polyrules::plan
