#ifndef POLYRULES_PYTHON_BINDINGS_ARRAYS_H_
#define POLYRULES_PYTHON_BINDINGS_ARRAYS_H_

// Transitions as NumPy arrays. Each array is new, so no later step overwrites it.

#include <nanobind/nanobind.h>

#include <cstddef>
#include <string>
#include <vector>

#include "polyrules/v1/environment.pb.h"

namespace polyrules::python {

class ArrayMaker {
 public:
  ArrayMaker() = default;
  // Scaled observations run from 0 to 1 in every column.
  ArrayMaker(const v1::EnvironmentSpaces& spaces, bool scaled);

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
  size_t mask_bits_ = 0;
};

}  // namespace polyrules::python

#endif  // POLYRULES_PYTHON_BINDINGS_ARRAYS_H_
