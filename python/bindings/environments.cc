// A batch of environments, in this process. It takes the same messages as a server.

#include "server/api/rpc/environments.h"

#include <cstdint>
#include <optional>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "python/bindings/array_codec.h"
#include "python/bindings/call_deadline.h"
#include "python/bindings/errors.h"
#include "python/bindings/gil.h"
#include "python/bindings/messages.h"
#include "python/bindings/module.h"

namespace polyrules::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

// In process, only the machine limits a batch.
constexpr api::Limits kLocalLimits{.request_bytes = INT32_MAX, .session_bytes = UINT64_MAX};

class Environments {
 public:
  // A second thread is refused and not queued, because in a forked child the first would never end.
  auto Claim() {
    if (std::exchange(busy_, true))
      ThrowIfFailed(absl::FailedPreconditionError("another thread is using the environment"));
    return absl::Cleanup([this] { busy_ = false; });
  }

  explicit Environments(bool scaled) : scaled_(scaled) {}

  nb::bytes Ask(const nb::bytes& wire) {
    const auto claim = Claim();
    const v1::EnvironmentResponse response = Answer(wire);
    if (response.has_spaces()) {
      arrays_ = ArrayCodec(response.spaces(), scaled_);
      of_steps_.Clear();
    }
    return Bytes(response.SerializeAsString());
  }

  nb::tuple Reset(const nb::bytes& wire) {
    const auto claim = Claim();
    return arrays_.OfView(Answer(wire).transition().view());
  }

  nb::tuple Step(const ActionArray& actions) {
    const auto claim = Claim();
    arrays_.WriteMoves(actions, *step_.mutable_step());
    Answer(step_, of_steps_);
    return arrays_.OfStep(of_steps_.transition());
  }

 private:
  v1::EnvironmentResponse Answer(const nb::bytes& wire) {
    const auto request = ParseMessage(*v1::EnvironmentRequest::descriptor(), wire);
    v1::EnvironmentResponse response;
    Answer(static_cast<const v1::EnvironmentRequest&>(*request), response);
    return response;
  }

  void Answer(const v1::EnvironmentRequest& request, v1::EnvironmentResponse& response) {
    RunWithoutGil([&] {
      CallDeadline deadline(std::nullopt);
      const api::Call call{.limits = kLocalLimits,
                           .cancelled = [&deadline] { return deadline.IsOver(); }};
      return deadline.Explain(batch_.Answer(request, call, response));
    });
  }

  const bool scaled_;
  api::Environments batch_;
  ArrayCodec arrays_;
  // Kept for their buffers.
  v1::EnvironmentRequest step_;
  v1::EnvironmentResponse of_steps_;
  bool busy_ = false;  // Under the GIL.
};

}  // namespace

void BindEnvironments(nb::module_& module) {
  nb::class_<Environments>(module, "Environments")
      .def(nb::init<bool>(), "scaled"_a)
      .def("ask", &Environments::Ask)
      .def("reset", &Environments::Reset)
      .def("step", &Environments::Step);
}

}  // namespace polyrules::python
