#include "python/bindings/array_codec.h"

#include <nanobind/ndarray.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include "python/bindings/errors.h"
#include "python/bindings/messages.h"

namespace polyrules::python {
namespace {

namespace nb = nanobind;

template <typename T, typename Fill>
nb::object NewArray(size_t rows, size_t columns, Fill fill) {
  T* const data = new T[rows * columns];
  const nb::capsule owner(data, [](void* owned) noexcept { delete[] static_cast<T*>(owned); });
  fill(data);
  return nb::ndarray<nb::numpy, T>(data, {rows, columns}, owner).cast();
}

void RequireFit(bool fits) {
  if (!fits) ThrowIfFailed(absl::InternalError("an array or a transition doesn't fit its spaces"));
}

template <typename T>
std::span<const T> SpanOf(const std::string& bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

v1::EnvironmentResponse ParseResponse(const nb::bytes& wire) {
  v1::EnvironmentResponse response;
  RequireFit(wire.size() <= INT32_MAX &&
             response.ParseFromArray(wire.c_str(), static_cast<int>(wire.size())));
  return response;
}

// Returns the final view, or None.
nb::object WriteTransition(const ArrayCodec& codec, const nb::bytes& wire,
                           const nb::tuple& arrays) {
  const v1::EnvironmentResponse response = ParseResponse(wire);
  const v1::Transition& step = response.transition();
  const size_t count = step.rewards_size();
  const auto observations = SpanOf<int16_t>(step.view().observations());
  const auto masks = SpanOf<uint8_t>(step.view().masks());
  RequireFit(observations.size() == count * codec.columns() &&
             masks.size() == count * codec.mask_bytes() && step.terminated().size() == count &&
             step.truncated().size() == count);
  const StepBuffers out(arrays, codec, count);
  codec.Write(observations, masks, 0, out);
  const auto is_set = [](char byte) { return byte != 0; };
  std::ranges::copy(step.rewards(), out.rewards.As<double>().begin());
  std::ranges::transform(step.terminated(), out.terminated.As<bool>().begin(), is_set);
  std::ranges::transform(step.truncated(), out.truncated.As<bool>().begin(), is_set);
  if (step.final_view().masks().empty()) return nb::none();
  return codec.NewView(step.final_view());
}

}  // namespace

Buffer::Buffer(nb::handle array, Access access) {
  if (PyObject_GetBuffer(array.ptr(), &view_, access == kWrite ? PyBUF_WRITABLE : PyBUF_SIMPLE) !=
      0)
    throw nb::python_error();
}

Buffer::Buffer(nb::handle array, Access access, size_t bytes) : Buffer(array, access) {
  RequireFit(static_cast<size_t>(view_.len) == bytes);
}

StepBuffers::StepBuffers(const nb::tuple& arrays, const ArrayCodec& codec, size_t count)
    : observations(arrays[0], Buffer::kWrite, count * codec.row_bytes()),
      masks(arrays[1], Buffer::kWrite, count * codec.mask_bits()),
      rewards(arrays[2], Buffer::kWrite, count * sizeof(double)),
      terminated(arrays[3], Buffer::kWrite, count),
      truncated(arrays[4], Buffer::kWrite, count) {}

ArrayCodec::ArrayCodec(const v1::EnvironmentSpaces& spaces, Numbers numbers)
    : numbers_(numbers), parts_(spaces.parts()), choices_(spaces.choices_size()) {
  RequireFit(mask_bits() > 0 && spaces.columns_size() > 0);
  const bool scaled = numbers == Numbers::kScaled;
  // Rounding could take a column's highest a hair past 1.
  scaling_.ceiling = scaled ? 1 : std::numeric_limits<float>::max();
  for (const v1::ObservationColumn& column : spaces.columns()) {
    scaling_.offsets.push_back(scaled ? static_cast<float>(column.low()) : 0);
    scaling_.factors.push_back(scaled ? 1 / static_cast<float>(column.high() - column.low()) : 1);
  }
}

bool ArrayCodec::ReadActions(nb::handle actions, std::string& moves) const {
  const Buffer given(actions, Buffer::kRead);
  if (given.item_bytes() == 1) {
    const auto bytes = given.As<const uint8_t>();
    moves.assign(bytes.begin(), bytes.end());
    return bytes.empty() || std::ranges::max(bytes) < choices_;
  }
  moves.resize(given.As<const int64_t>().size());
  return env::NarrowActions(given.As<const int64_t>(), choices_,
                            reinterpret_cast<uint8_t*>(moves.data()));
}

void ArrayCodec::Write(std::span<const int16_t> observations, std::span<const uint8_t> masks,
                       size_t first, const StepBuffers& out) const {
  if (numbers_ == Numbers::kInt16) {
    std::ranges::copy(observations, out.observations.As<int16_t>().data() + first * columns());
  } else {
    env::ScaleRows(observations, scaling_, out.observations.As<float>().data() + first * columns());
  }
  env::SpreadMasks(masks, mask_bits(), out.masks.As<int8_t>().data() + first * mask_bits());
}

nb::tuple ArrayCodec::NewView(std::span<const int16_t> observations,
                              std::span<const uint8_t> masks) const {
  const size_t rows = masks.size() / mask_bytes();
  RequireFit(masks.size() == rows * mask_bytes() && observations.size() == rows * columns());
  const auto copy = [&](int16_t* out) { std::ranges::copy(observations, out); };
  const auto scale = [&](float* out) { env::ScaleRows(observations, scaling_, out); };
  const auto spread = [&](int8_t* out) { env::SpreadMasks(masks, mask_bits(), out); };
  return nb::make_tuple(numbers_ == Numbers::kInt16 ? NewArray<int16_t>(rows, columns(), copy)
                                                    : NewArray<float>(rows, columns(), scale),
                        NewArray<int8_t>(rows, mask_bits(), spread));
}

nb::tuple ArrayCodec::NewView(const v1::EnvironmentView& view) const {
  return NewView(SpanOf<int16_t>(view.observations()), SpanOf<uint8_t>(view.masks()));
}

void BindArrayCodec(nb::module_& module) {
  nb::enum_<Numbers>(module, "Numbers")
      .value("SCALED", Numbers::kScaled)
      .value("WHOLE", Numbers::kWhole)
      .value("INT16", Numbers::kInt16);
  nb::class_<ArrayCodec>(module, "ArrayCodec")
      .def(
          "__init__",
          [](ArrayCodec* self, const nb::bytes& opened, Numbers numbers) {
            new (self) ArrayCodec(ParseResponse(opened).spaces(), numbers);
          },
          nb::arg("opened"), nb::arg("numbers"))
      .def("step_request",
           [](const ArrayCodec& self, nb::handle actions) -> nb::object {
             v1::EnvironmentRequest request;
             if (!self.ReadActions(actions, *request.mutable_step()->mutable_choices()))
               return nb::none();
             return Bytes(request.SerializeAsString());
           })
      .def("view",
           [](const ArrayCodec& self, const nb::bytes& observations, const nb::bytes& masks) {
             return self.NewView({static_cast<const int16_t*>(observations.data()),
                                  observations.size() / sizeof(int16_t)},
                                 {static_cast<const uint8_t*>(masks.data()), masks.size()});
           })
      .def("transition", WriteTransition);
}

}  // namespace polyrules::python
