#pragma once

// What an agent sees and may do, and how a task writes that down.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <vector>

namespace polyrules::env {

// One number of an observation. Both ends are included.
struct Column {
  std::string name;
  int16_t low = 0;
  int16_t high = 0;
};

struct Spaces {
  // A mask has a bit for each choice of each part, from the lowest bit of its first byte on.
  size_t mask_bits() const { return parts * choices.size(); }
  size_t mask_bytes() const { return (mask_bits() + 7) / 8; }

  std::vector<Column> columns;
  size_t parts = 1;                  // An action makes one choice for each.
  std::vector<std::string> choices;  // Their names; at most 255.
};

template <typename T>
std::span<T> Row(std::span<T> rows, size_t index, size_t width) {
  return rows.subspan(index * width, width);
}

// Calls `visit` with the place of each bit that is set, from the lowest. Such a loop has one branch
// that can't be predicted, where a test of each place would have many.
template <typename Visit>
void ForEachBit(uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<size_t>(std::countr_zero(bits)));
}

// Fills in an observation from left to right, holding each number within its column's bounds.
class RowWriter {
 public:
  RowWriter(const Spaces& spaces, std::span<int16_t> row) : columns_(spaces.columns), row_(row) {}

  template <typename... Numbers>
  void Put(Numbers... numbers) {
    (PutOne(static_cast<int64_t>(numbers)), ...);
  }

 private:
  void PutOne(int64_t number) {
    const Column& column = columns_[next_];
    row_[next_++] = static_cast<int16_t>(std::clamp<int64_t>(number, column.low, column.high));
  }

  std::span<const Column> columns_;
  std::span<int16_t> row_;
  size_t next_ = 0;
};

class MaskWriter {
 public:
  explicit MaskWriter(std::span<uint8_t> mask) : next_(mask.data()) {}
  MaskWriter(const MaskWriter&) = delete;
  MaskWriter& operator=(const MaskWriter&) = delete;
  ~MaskWriter() {
    if (waiting_ > 0) *next_ = static_cast<uint8_t>(bits_);
  }

  // For a task whose parts take whole bytes, in place of Put.
  uint8_t* bytes() const { return next_; }

  // The lowest `count` bits, at most 16.
  void Put(uint16_t bits, int count = 1) { PutAll({&bits, 1}, count); }

  // The same for each. It works on copies, which the bytes that it writes can't be taken to change.
  void PutAll(std::span<const uint16_t> parts, int count) {
    uint8_t* next = next_;
    uint32_t bits = bits_;
    int waiting = waiting_;
    for (const uint32_t part : parts) {
      bits |= part << waiting;
      for (waiting += count; waiting >= 8; waiting -= 8, bits >>= 8)
        *next++ = static_cast<uint8_t>(bits);
    }
    next_ = next;
    bits_ = bits;
    waiting_ = waiting;
  }

 private:
  uint8_t* next_;
  uint32_t bits_ = 0;
  int waiting_ = 0;
};

inline bool IsAllowed(std::span<const uint8_t> mask, size_t bit) {
  return (mask[bit / 8] >> (bit % 8) & 1) != 0;
}

}  // namespace polyrules::env
