// A game of polypiling by the rules, in which the player sees only looks. It shares no code with
// the planner's own plays.

#pragma once

#include <functional>
#include <vector>

#include "core/analysis/plan/planner.h"

namespace polyrules {

// What the player has before it. An item whose type isn't recognised stands for its look: its type
// is any of those that it might be.
struct PolypileView {
  std::vector<Item> items;
  std::vector<std::vector<ObjectId>> candidates;  // By item; none if it is recognised.
  std::vector<ObjectId> discovered;               // Since the start.
  plan::Supplies supplies;
};

using Polypiler = std::function<plan::Planner::Advice(const PolypileView&)>;

class PolypileGame {
 public:
  // Every item of the scenario is identified. Fixes may name `kept` too, as if it followed the
  // rest.
  PolypileGame(const Scenario& scenario, const plan::Question& question, std::vector<Item> fodder,
               std::vector<Item> kept);

  // The value at the end.
  double PlayOut(const Polypiler& player, Dice& dice);

 private:
  // Those that it might be, itself included; none if that is all.
  std::vector<ObjectId> Candidates(ObjectId type) const;
  void Look(Dice& dice);
  void Dip(plan::Portion portion, Dice& dice);
  void Zap(const plan::Layout& layout, Dice& dice);
  void PickUp(const std::vector<Item>& items);
  double Count(const std::vector<uint32_t>& fixes) const;

  const Scenario& scenario_;
  const Ruleset& ruleset_;
  const plan::Question& question_;
  std::vector<Item> fodder_;
  std::vector<Item> kept_;
  std::vector<std::vector<ObjectId>> look_alikes_;  // By type.
  std::vector<bool> known_at_start_;

  World world_;
  std::vector<Item> items_;
  std::vector<bool> known_;
  PolypileView view_;
};

}  // namespace polyrules
