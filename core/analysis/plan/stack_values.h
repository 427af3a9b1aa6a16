// What one stack is worth if it is split, zapped and stopped at its best, whatever the others do.

#pragma once

#include <array>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/container/node_hash_map.h"
#include "core/analysis/plan/layout.h"

namespace polyrules::plan {

// Of one stack in one zap. Each may need a name of its own.
inline constexpr int kMostPortions = kSquares * kSquares;

struct Prices {
  // For each want, the value of a unit, and how many units of one stack count.
  std::vector<std::pair<double, int32_t>> of_wants;
  double of_fixing = 0;        // A hazy stack.
  bool ends_with_dip = false;  // Each stack may be dipped once, after the last zap.

  bool operator==(const Prices&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Prices& prices) {
    return Hash::combine(std::move(hash), prices.of_wants, prices.of_fixing, prices.ends_with_dip);
  }
};

// While nothing is held yet.
Prices PricesOf(const Objective& objective);
// Those under which a value is the expected number of units for one want.
Prices CountingOnly(const Objective& objective, size_t want);

// What is the same at all prices.
struct Tactics {
  // By the charges that may be left, the chance that the wand is empty. None if they are known.
  std::vector<double> empty_chances;
  int portion = 0;  // The size to split stacks into; 0 is the best of those that seldom shudder.
  GolemPrices golem_prices{};
  bool weighs_caps = true;  // Otherwise a cap is only full or not, which takes far fewer tables.
  int horizon = INT32_MAX;  // Further charges are overlooked.
};

// What a zap of a portion puts at stake in its pile. The index kNone stands for its own material.
struct GolemRisk {
  using ByMaterial = std::array<double, kMaterialNames.size()>;

  ByMaterial seeds{};     // The chance that it seeds a golem.
  ByMaterial exposure{};  // The value that such a golem would eat.
  double own_loss = 0;    // The value that its own golem is expected to eat of it.
};

class StackValues {
 public:
  using Portions = absl::InlinedVector<int32_t, kSquares>;

  StackValues(Kinds& kinds, Prices prices, const Tactics& tactics)
      : kinds_(kinds), prices_(std::move(prices)), tactics_(tactics) {}

  double Kept(Kind kind) const;
  // If the next of the charges hits it whole. It must be fodder.
  double Zapped(Kind kind, int charges);
  // If it is dipped whole, before all of the charges. Likewise.
  double Dipped(Kind kind, int charges);
  double Best(Kind kind, int charges);
  // What it gains by being hit now, over sitting this zap out.
  double Gain(Kind kind, int charges) { return Zapped(kind, charges) - Best(kind, charges - 1); }
  // The units of each portion to lay. There are none if it is to sit this zap out.
  Portions Split(Kind kind, int charges);
  const GolemRisk& GolemRiskOf(Kind kind, int charges);

 private:
  using Key = std::pair<Kind, int>;

  double Price(int want, int32_t quantity) const;
  bool Gains(Kind kind, int charges);
  // 0 if no size gains.
  int32_t PortionSize(Kind kind, int charges);

  Kinds& kinds_;
  Prices prices_;
  const Tactics& tactics_;
  absl::flat_hash_map<Key, double> zapped_;
  absl::flat_hash_map<Key, double> best_;
  absl::flat_hash_map<Key, int32_t> sizes_;
  absl::node_hash_map<Key, GolemRisk> risks_;
};

}  // namespace polyrules::plan
