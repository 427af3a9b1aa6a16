// What one stack is worth if it is split, zapped and stopped at its best, whatever the others do.

#pragma once

#include <array>
#include <optional>
#include <vector>

#include "absl/container/node_hash_map.h"
#include "core/analysis/plan/layout.h"

namespace polyrules::plan {

// No portion is larger. Past this size, shuddering and fusing only get worse.
inline constexpr int kLargestPortion = 50;

struct Prices {
  // For each want, the value of a unit, and how many units of one stack count.
  std::vector<std::pair<double, int32_t>> of_wants;
  double of_fixing = 0;  // A hazy stack.

  bool operator==(const Prices&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Prices& prices) {
    return Hash::combine(std::move(hash), prices.of_wants, prices.of_fixing);
  }
};

// While nothing is held yet.
Prices PricesOf(const Objective& objective);
// Those under which a value is the expected number of units for one want.
Prices CountingOnly(const Objective& objective, size_t want);

// What a zap of a portion puts at stake in its pile. The index kNone stands for its own material.
struct GolemRisk {
  using ByMaterial = std::array<double, kMaterialNames.size()>;

  ByMaterial seeds{};     // The chance that it seeds a golem.
  ByMaterial exposure{};  // The value that such a golem would eat.
};

class StackValues {
 public:
  enum class Squares {
    kUnlimited,  // The beam reaches any number of portions, and no golem rises: an upper bound.
    kReal,       // Each portion takes the next square, and may be eaten by its own golem.
  };

  StackValues(Kinds& kinds, Prices prices, Squares squares)
      : kinds_(kinds), prices_(std::move(prices)), squares_(squares) {}

  double Kept(Kind kind) const;
  // If the next of the charges hits it whole. It must be fodder, and no larger than a portion.
  double Zapped(Kind kind, int charges);
  double Best(Kind kind, int charges);
  // For real squares: the units to lay on each, which may all be 0.
  std::array<int, kSquares> Split(Kind kind, int charges);
  const GolemRisk& GolemRiskOf(Kind kind, int charges);

 private:
  struct Entry {
    double zapped = 0;
    // With only the squares from this one on. The last is the value of sitting this zap out.
    std::array<double, kSquares + 1> best{};
    std::array<uint8_t, kSquares> portion{};
  };

  double Price(int want, int32_t quantity) const;
  // Indexed by quantity, up to the kind's at least.
  const std::vector<Entry>& Table(Kind kind, int charges);
  Entry NextEntry(const std::vector<Entry>& smaller, Kind kind, int charges);

  Kinds& kinds_;
  Prices prices_;
  Squares squares_;
  absl::node_hash_map<std::pair<FamilyId, int>, std::vector<Entry>> tables_;
  absl::node_hash_map<std::pair<Kind, int>, GolemRisk> risks_;
};

}  // namespace polyrules::plan
