#pragma once

#include "core/rules/play.h"

namespace polyrules {

// Counts down the hazy items of a world during a wait. It visits them only when one is due.
class HazeClock {
 public:
  explicit HazeClock(Play& play) : play_(play) { Restart(); }

  // One turn passes, and the items whose time is up revert.
  void Tick() {
    if (++elapsed_ == next_due_) Settle();
  }

  // Brings every item's time up to date.
  void Settle();

  // Takes in the items that have turned hazy since it was settled.
  void Restart();

 private:
  Play& play_;
  int elapsed_ = 0;
  int next_due_ = 0;  // 0 if nothing is counting down.
};

}  // namespace polyrules
