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
  double treasure_cost = 0;
  double regret = 0;
  std::optional<Interval> interval;  // Of the regret, unless that is exact.
  std::vector<LayoutFault> faults;   // The gravest first.
};

// The player's portions by entry, merged where the game would merge them.
Layout LayoutOf(const std::vector<OwnPortion>& own, const Inventory& inventory);

// Whether two layouts differ only in ways that the beam doesn't care about.
bool AreEquivalent(const Layout& one, const Layout& other, std::span<const Stack> stacks);

// Where `own` loses against `planned` by the tables, which is all but what comes before the zap.
std::vector<LayoutFault> FindFaults(const Layout& own, const Layout& planned,
                                    const Opening& opening, PriceBook& book);

}  // namespace polyrules::plan
