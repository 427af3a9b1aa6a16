#pragma once

// Between NumPy arrays and the environments' messages. Each array is new, so no later step
// overwrites it.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "polyrules/v1/environment.pb.h"

namespace polyrules::python {

using ActionArray = nanobind::ndarray<const int64_t, nanobind::c_contig, nanobind::device::cpu>;

class ArrayCodec {
 public:
  ArrayCodec() = default;
  // Scaled observations run from 0 to 1 in every column.
  ArrayCodec(const v1::EnvironmentSpaces& spaces, bool scaled);

  // It needs the GIL, and raises if an action is no choice of the spaces.
  void WriteMoves(const ActionArray& actions, v1::Moves& out) const;

  // Observations and masks. These need the GIL, and raise if the sizes aren't those of the spaces.
  nanobind::tuple OfView(const v1::EnvironmentView& view) const;
  // The view, rewards, terminations, truncations, and the final view or None.
  nanobind::tuple OfStep(const v1::Transition& transition) const;

 private:
  nanobind::object Observations(const std::string& numbers, size_t rows) const;
  nanobind::object Masks(const std::string& bits, size_t rows) const;
  size_t mask_bytes() const { return (mask_bits_ + 7) / 8; }

  // By column.
  std::vector<float> offsets_;
  std::vector<float> factors_;
  float ceiling_ = 0;
  uint64_t choices_ = 0;
  size_t mask_bits_ = 0;
};

// For environments on a server, whose messages Python carries as bytes.
void BindArrayCodec(nanobind::module_& module);

}  // namespace polyrules::python
