#pragma once

#include <cstddef>
#include <cstdint>

#include "core/catalog/object_type.h"

namespace polyrules {

// A stack in one word. From the top: its units, two marks left by the last hit, and its kind.
//
// A *kind* is a unit with only its lasting properties: those that later zaps or the tallies read.
// The first kinds are no item, but what a stack of each material leaves when it is destroyed.
using PackedStack = uint32_t;
using Kind = uint32_t;

inline constexpr PackedStack kGone = 0;
inline constexpr Kind kFirstRealKind = kMaterialNames.size();

// Tables by kind or by cell are longer by this much, so that a look-up may read whole vectors.
inline constexpr size_t kTableSlack = 256;

// Some adjoining bits of a word.
struct BitField {
  int shift = 0;
  uint32_t mask = UINT32_MAX;

  uint32_t Of(uint32_t word) const { return word >> shift & mask; }
};

// Larger stacks leave fewer bits for kinds, so each scenario has its own.
struct Packing {
  static constexpr int kMarkBits = 2;

  int kind_bits = 0;

  BitField kind() const { return {0, (1U << kind_bits) - 1}; }
  BitField units() const { return {kind_bits + kMarkBits}; }
  uint32_t affected() const { return 1U << kind_bits; }
  uint32_t seeded() const { return 2U << kind_bits; }
  PackedStack Pack(Kind kind, uint32_t count) const { return count << units().shift | kind; }
};

// The kinds from `low` up to `high`.
struct KindRange {
  Kind low = 0;
  Kind high = 0;

  auto operator<=>(const KindRange&) const =
      default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// Those that are items, of so many kinds in all.
inline KindRange RealKinds(size_t kinds) { return {kFirstRealKind, static_cast<Kind>(kinds)}; }

}  // namespace polyrules
