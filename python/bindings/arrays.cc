#include "python/bindings/arrays.h"

#include <nanobind/ndarray.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <memory>

#include "python/bindings/errors.h"

namespace polyrules::python {
namespace {

namespace nb = nanobind;

// Eight bits as eight bytes.
constexpr auto kSpread = [] {
  std::array<std::array<int8_t, 8>, 256> spread{};
  for (size_t bits = 0; bits < spread.size(); ++bits) {
    for (size_t bit = 0; bit < 8; ++bit) spread[bits][bit] = static_cast<int8_t>(bits >> bit & 1);
  }
  return spread;
}();

// `fill` may write eight elements past the end.
template <typename T, typename Fill>
nb::object NewArray(std::initializer_list<size_t> shape, Fill fill) {
  size_t size = 1;
  for (const size_t extent : shape) size *= extent;
  T* const data = new T[size + 8];
  const nb::capsule owner(data, [](void* owned) noexcept { delete[] static_cast<T*>(owned); });
  fill(data);
  return nb::ndarray<nb::numpy, T>(data, shape, owner).cast();
}

nb::object Truths(const std::string& bytes) {
  return NewArray<bool>({bytes.size()}, [&](bool* out) {
    std::ranges::transform(bytes, out, [](char byte) { return byte != 0; });
  });
}

void RequireFit(bool fits) {
  if (!fits) ThrowIfFailed(absl::InternalError("the server's transition doesn't fit its spaces"));
}

}  // namespace

ArrayMaker::ArrayMaker(const v1::EnvironmentSpaces& spaces, bool scaled)
    : ceiling_(scaled ? 1 : std::numeric_limits<float>::max()),
      mask_bits_(size_t{spaces.parts()} * spaces.choices_size()) {
  for (const v1::ObservationColumn& column : spaces.columns()) {
    offsets_.push_back(scaled ? static_cast<float>(column.low()) : 0);
    factors_.push_back(scaled ? 1 / static_cast<float>(column.high() - column.low()) : 1);
  }
}

nb::object ArrayMaker::Observations(const std::string& numbers, size_t rows) const {
  const size_t columns = offsets_.size();
  RequireFit(numbers.size() == rows * columns * sizeof(int16_t));
  return NewArray<float>({rows, columns}, [&](float* __restrict out) {
    const auto* in = reinterpret_cast<const int16_t*>(numbers.data());
    const float ceiling = ceiling_;
    for (size_t row = 0; row < rows; ++row, in += columns, out += columns) {
      // Rounding could take a column's highest a hair past 1.
      for (size_t i = 0; i < columns; ++i)
        out[i] = std::min((static_cast<float>(in[i]) - offsets_[i]) * factors_[i], ceiling);
    }
  });
}

nb::object ArrayMaker::Masks(const std::string& bits, size_t rows) const {
  const size_t width = mask_bytes();
  RequireFit(bits.size() == rows * width);
  return NewArray<int8_t>({rows, mask_bits_}, [&](int8_t* __restrict out) {
    const auto* in = reinterpret_cast<const uint8_t*>(bits.data());
    for (size_t row = 0; row < rows; ++row, in += width, out += mask_bits_) {
      for (size_t i = 0; i < width; ++i) std::memcpy(out + 8 * i, kSpread[in[i]].data(), 8);
    }
  });
}

nb::tuple ArrayMaker::OfView(const v1::EnvironmentView& view) const {
  RequireFit(mask_bits_ > 0);
  const size_t rows = view.masks().size() / mask_bytes();
  return nb::make_tuple(Observations(view.observations(), rows), Masks(view.masks(), rows));
}

nb::tuple ArrayMaker::OfStep(const v1::Transition& transition) const {
  const auto& rewards = transition.rewards();
  const auto copy_rewards = [&](double* out) { std::ranges::copy(rewards, out); };
  return nb::make_tuple(OfView(transition.view()),
                        NewArray<double>({static_cast<size_t>(rewards.size())}, copy_rewards),
                        Truths(transition.terminated()), Truths(transition.truncated()),
                        transition.final_view().masks().empty() ? nb::object(nb::none())
                                                                : OfView(transition.final_view()));
}

}  // namespace polyrules::python
