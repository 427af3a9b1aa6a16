#include "python/bindings/array_codec.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <memory>

#include "absl/strings/str_format.h"
#include "python/bindings/errors.h"
#include "python/bindings/messages.h"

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

// Such as "action[3, 5]".
std::string NameOf(const ActionArray& actions, size_t element) {
  std::string indices;
  for (size_t axis = actions.ndim(); axis-- > 0; element /= actions.shape(axis))
    indices = absl::StrFormat("%d%s%s", element % actions.shape(axis), indices.empty() ? "" : ", ",
                              indices);
  return indices.empty() ? "action" : "action[" + indices + "]";
}

v1::EnvironmentResponse ParseResponse(const nb::bytes& wire) {
  v1::EnvironmentResponse response;
  RequireFit(wire.size() <= INT32_MAX &&
             response.ParseFromArray(wire.c_str(), static_cast<int>(wire.size())));
  return response;
}

}  // namespace

ArrayCodec::ArrayCodec(const v1::EnvironmentSpaces& spaces, bool scaled)
    : ceiling_(scaled ? 1 : std::numeric_limits<float>::max()),
      choices_(spaces.choices_size()),
      mask_bits_(size_t{spaces.parts()} * spaces.choices_size()) {
  for (const v1::ObservationColumn& column : spaces.columns()) {
    offsets_.push_back(scaled ? static_cast<float>(column.low()) : 0);
    factors_.push_back(scaled ? 1 / static_cast<float>(column.high() - column.low()) : 1);
  }
}

void ArrayCodec::WriteMoves(const ActionArray& actions, v1::Moves& out) const {
  std::string& choices = *out.mutable_choices();
  choices.resize(actions.size());
  const int64_t* const given = actions.data();
  char* const narrowed = choices.data();
  for (size_t i = 0, size = actions.size(); i < size; ++i) {
    if (static_cast<uint64_t>(given[i]) >= choices_) [[unlikely]] {
      ThrowIfFailed(absl::InvalidArgumentError(absl::StrFormat(
          "%s: %d is not within 0 to %d", NameOf(actions, i), given[i], choices_ - 1)));
    }
    narrowed[i] = static_cast<char>(given[i]);
  }
}

nb::object ArrayCodec::Observations(const std::string& numbers, size_t rows) const {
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

nb::object ArrayCodec::Masks(const std::string& bits, size_t rows) const {
  const size_t width = mask_bytes();
  RequireFit(bits.size() == rows * width);
  return NewArray<int8_t>({rows, mask_bits_}, [&](int8_t* __restrict out) {
    const auto* in = reinterpret_cast<const uint8_t*>(bits.data());
    for (size_t row = 0; row < rows; ++row, in += width, out += mask_bits_) {
      for (size_t i = 0; i < width; ++i) std::memcpy(out + 8 * i, kSpread[in[i]].data(), 8);
    }
  });
}

nb::tuple ArrayCodec::OfView(const v1::EnvironmentView& view) const {
  RequireFit(mask_bits_ > 0);
  const size_t rows = view.masks().size() / mask_bytes();
  return nb::make_tuple(Observations(view.observations(), rows), Masks(view.masks(), rows));
}

nb::tuple ArrayCodec::OfStep(const v1::Transition& transition) const {
  const auto& rewards = transition.rewards();
  const auto copy_rewards = [&](double* out) { std::ranges::copy(rewards, out); };
  return nb::make_tuple(OfView(transition.view()),
                        NewArray<double>({static_cast<size_t>(rewards.size())}, copy_rewards),
                        Truths(transition.terminated()), Truths(transition.truncated()),
                        transition.final_view().masks().empty() ? nb::object(nb::none())
                                                                : OfView(transition.final_view()));
}

void BindArrayCodec(nb::module_& module) {
  nb::class_<ArrayCodec>(module, "ArrayCodec")
      .def(
          "__init__",
          [](ArrayCodec* self, const nb::bytes& opened, bool scaled) {
            new (self) ArrayCodec(ParseResponse(opened).spaces(), scaled);
          },
          nb::arg("opened"), nb::arg("scaled"))
      .def("step_request",
           [](const ArrayCodec& self, const ActionArray& actions) {
             v1::EnvironmentRequest request;
             self.WriteMoves(actions, *request.mutable_step());
             return Bytes(request.SerializeAsString());
           })
      .def("view",
           [](const ArrayCodec& self, const nb::bytes& response) {
             return self.OfView(ParseResponse(response).transition().view());
           })
      .def("transition", [](const ArrayCodec& self, const nb::bytes& response) {
        return self.OfStep(ParseResponse(response).transition());
      });
}

}  // namespace polyrules::python
