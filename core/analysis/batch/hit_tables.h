#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/batch/kind_index.h"
#include "core/chance/enumerator.h"
#include "core/state/world.h"
// What a beam does to one stack, found by running the enumerator over the rules.

namespace polyrules {

// A run of cells, a power of two in number, from which the alias method draws one.
struct AliasRow {
  static constexpr int kSizeBits = 5;

  uint32_t start = 0;
  uint32_t size = 1;

  // In one word, for the sake of gathers.
  uint32_t Packed() const;
};

// Stacks of this many units and more have the same rows, whose results have this many units if the
// stack stays whole, and half as many if it is halved.
inline constexpr uint32_t kManyUnits = 10;
// A kind has a row for each count up to that, and one for a large stack that is bound to fuse.
inline constexpr uint32_t kFusingRow = kManyUnits + 1;
inline constexpr uint32_t kRowsOfKind = kFusingRow + 1;
// The first two outcomes of those rows. Since they don't name the kind, kinds can share a row.
inline constexpr uint32_t kLeftAlone = 0;
inline constexpr uint32_t kShudders = 1;

struct HitTables {
  Packing packing;
  std::vector<Item> kinds;
  // By cell.
  std::vector<uint32_t> alias;
  std::vector<PackedStack> results;
  // By kind, and then by units. Packed.
  std::vector<uint32_t> rows;
  // By units above kManyUnits, up to where it is 0: the words below it don't take kFusingRow.
  std::vector<uint32_t> unfused_words;
};

// One thing that a stack may be at the start.
struct WeightedStack {
  PackedStack stack = kGone;
  double chance = 1;

  auto operator<=>(const WeightedStack&) const =
      default;  // NOLINT(modernize-use-nullptr): a false alarm
};

class HitTableBuilder {
 public:
  // `world` is the rules' scratch. With one zap every result is final.
  HitTableBuilder(World& world, Enumerator& enumerator, KindIndex& kinds, bool is_one_zap,
                  HitTables& tables);

  // Draws one of the stacks.
  AliasRow AddStartRow(const std::vector<WeightedStack>& starts);
  // Draws one of the stacks and all that a hit does to it at once, marks included. Nothing if such
  // a row would be too large.
  std::optional<AliasRow> AddFirstHitRow(const std::vector<WeightedStack>& starts, int luck);

  // Fills in `rows` for these stacks, and for all that they can be before the last of the zaps.
  void AddRowsFrom(std::vector<PackedStack> stacks, size_t zaps);

 private:
  // Ordered, so tables are the same everywhere.
  using Chances = std::map<PackedStack, double>;

  AliasRow LayOut(std::span<const WeightedStack> outcomes);
  AliasRow LayOut(const Chances& outcomes);
  const Chances& FirstHitOf(PackedStack stack, int luck);
  // Adds what the row can give to `later`, unless it was there before.
  uint32_t SharedRow(const Item& item, std::vector<PackedStack>& later);
  void AddRow(Kind kind, uint32_t units, std::vector<PackedStack>& later);

  World& world_;
  Enumerator& enumerator_;
  KindIndex& kinds_;
  bool is_one_zap_;
  HitTables& tables_;
  Packing packing_;
  absl::flat_hash_map<Item, uint32_t> shared_rows_;
  std::map<PackedStack, Chances> first_hits_;
  std::map<std::vector<WeightedStack>, AliasRow> start_rows_;
  std::map<std::vector<WeightedStack>, AliasRow> first_hit_rows_;
};

}  // namespace polyrules
