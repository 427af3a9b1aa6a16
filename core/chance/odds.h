#pragma once

#include <algorithm>
#include <cstdint>

namespace polyrules {

// An exact chance: `ways` in `out_of`.
struct Odds {
  uint32_t ways = 0;
  uint32_t out_of = 1;

  constexpr double probability() const { return static_cast<double>(ways) / out_of; }
};

// Clamped to 0..1, as the rules' formulas expect.
constexpr Odds Chance(int ways, int out_of) {
  return {static_cast<uint32_t>(std::clamp(ways, 0, out_of)), static_cast<uint32_t>(out_of)};
}
constexpr Odds OneIn(int out_of) { return Chance(1, out_of); }
constexpr Odds Percent(int ways) { return Chance(ways, 100); }
inline constexpr Odds kCertain{1, 1};

// By repeated squaring rather than libm, whose results differ between machines.
constexpr double Raise(double base, uint32_t exponent) {
  double result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    base *= base;
  }
  return result;
}

}  // namespace polyrules
