#pragma once

// Polypile's observations and masks, with SIMD. An array of stacks, or of their columns, has room
// for its count rounded up to kBlock.

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/env/piling/stack.h"

namespace polyrules::env {

inline constexpr size_t kBlock = 16;

// What Polypile shows of a stack.
struct Seen {
  int16_t quantity;
  int16_t blessing;
  int16_t value;
  int16_t object_class;
  int16_t type;
  int16_t magical;
  int16_t material;
  int16_t appearance;
};
inline constexpr size_t kSeenColumns = sizeof(Seen) / sizeof(int16_t);

// The part of that which goes by the type.
struct alignas(uint32_t) TypeColumns {
  uint16_t value = 0;
  uint8_t object_class = 0;
  uint8_t magical = 0;
};

// Writes a whole Seen, with no appearance, at every `width` columns.
void WriteSeen(std::span<const Stack> stacks, const TypeColumns* columns, int most_units,
               size_t width, int16_t* out);

// A byte for each stack, or for each that is none.
void WriteByPresence(std::span<const Stack> stacks, uint8_t if_there, uint8_t if_none,
                     uint8_t* out);

}  // namespace polyrules::env
