#pragma once

// Between NumPy arrays and the environments' compact rows.

#include <nanobind/nanobind.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "core/env/arrays.h"
#include "core/env/batch.h"
#include "polyrules/v1/environment.pb.h"

namespace polyrules::python {

// The memory of a contiguous array, for as long as this lives. Python has checked its type. It
// needs the GIL at both ends, and raises if the array is not of `bytes` bytes.
class Buffer {
 public:
  enum Access : uint8_t { kRead, kWrite };

  Buffer(nanobind::handle array, Access access);
  Buffer(nanobind::handle array, Access access, size_t bytes);
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(&view_); }

  template <typename T>
  std::span<T> As() const {
    return {static_cast<T*>(view_.buf), static_cast<size_t>(view_.len) / sizeof(T)};
  }
  size_t item_bytes() const { return view_.itemsize; }

 private:
  Py_buffer view_{};
};

// How observations are given: as floats from 0 to 1, as whole floats, or as they are.
enum class Numbers : uint8_t { kScaled, kWhole, kInt16 };

class ArrayCodec;

// Where a step's results go: observations, masks, rewards, terminations and truncations.
struct StepBuffers {
  StepBuffers(const nanobind::tuple& arrays, const ArrayCodec& codec, size_t count);

  Buffer observations, masks, rewards, terminated, truncated;
};

class ArrayCodec {
 public:
  ArrayCodec(const v1::EnvironmentSpaces& spaces, Numbers numbers);

  // From int64 or uint8. It needs the GIL, and says whether all are choices of the spaces.
  bool ReadActions(nanobind::handle actions, std::string& moves) const;

  // Writes the rows from `first` on. It needs no GIL.
  void Write(std::span<const int16_t> observations, std::span<const uint8_t> masks, size_t first,
             const StepBuffers& out) const;
  // Observations and masks, in new arrays.
  nanobind::tuple NewView(std::span<const int16_t> observations,
                          std::span<const uint8_t> masks) const;
  // The same. It raises if the sizes aren't those of the spaces.
  nanobind::tuple NewView(const v1::EnvironmentView& view) const;

  size_t parts() const { return parts_; }
  size_t columns() const { return scaling_.offsets.size(); }
  size_t row_bytes() const {
    return columns() * (numbers_ == Numbers::kInt16 ? sizeof(int16_t) : sizeof(float));
  }
  size_t mask_bits() const { return parts_ * choices_; }
  size_t mask_bytes() const { return (mask_bits() + 7) / 8; }

 private:
  env::Scaling scaling_;
  Numbers numbers_;
  size_t parts_;
  size_t choices_;
};

// For messages that Python carries as bytes.
void BindArrayCodec(nanobind::module_& module);

}  // namespace polyrules::python
