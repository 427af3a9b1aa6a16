// Judging a layout that the player has made.

#pragma once

#include <vector>

#include "core/analysis/plan/outlook.h"

namespace polyrules::plan {

// A lost treasure, in units of the dearest want.
inline constexpr double kPriceOfTreasure = 10;

struct LayoutFault {
  enum class Kind : uint8_t {
    kTreasure,
    kWorthMore,
    kLeftOut,
    kPortionSize,
    kOutOfReach,
    kGolems,
    kIdentifyFirst,
    kDipFirst
  };

  Kind kind{};
  double cost = 0;  // A rough one, by which faults are ranked.
  std::vector<uint32_t> entries;
};

struct Review {
  Layout layout;
  Outlook outlook;
  double expected_value = 0;
  double regret = 0;
  std::optional<Interval> interval;  // Of the regret, unless that is exact.
  std::vector<LayoutFault> faults;   // The gravest first.
};

}  // namespace polyrules::plan
