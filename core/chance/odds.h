#pragma once

#include <algorithm>
#include <cassert>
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

// That each of `count` independent chances comes up. The denominator must stay below 2^32.
constexpr Odds EveryTime(Odds each, int count) {
  Odds all = kCertain;
  for (int i = 0; i < count; ++i) {
    assert(uint64_t{all.out_of} * each.out_of <= UINT32_MAX);
    all = {all.ways * each.ways, all.out_of * each.out_of};
  }
  return all;
}

// By repeated squaring rather than libm, whose results differ between machines.
constexpr double Raise(double base, uint32_t exponent) {
  double result = 1;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) result *= base;
    base *= base;
  }
  return result;
}

// That any of `count` independent chances comes up.
constexpr double ChanceOfAny(Odds each, uint32_t count) {
  return 1 - Raise(1 - each.probability(), count);
}

}  // namespace polyrules
