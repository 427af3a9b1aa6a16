// A batch of environments, in this process or on a server. Both take the same messages.

#include "python/bindings/environments.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/shared_ptr.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "python/bindings/arrays.h"
#include "python/bindings/errors.h"
#include "python/bindings/gil.h"
#include "python/bindings/messages.h"
#include "python/bindings/patience.h"
#include "python/bindings/remote_environments.h"
#include "server/api/env/environments.h"

namespace polyrules::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

using Actions = nb::ndarray<const int64_t, nb::c_contig, nb::device::cpu>;

// In process, only the machine limits a batch.
constexpr api::Limits kLocalLimits{.request_bytes = INT32_MAX, .session_bytes = UINT64_MAX};

// Such as "action[3, 5]".
std::string NameOf(const Actions& actions, size_t element) {
  std::string indices;
  for (size_t axis = actions.ndim(); axis-- > 0; element /= actions.shape(axis))
    indices = absl::StrFormat("%d%s%s", element % actions.shape(axis), indices.empty() ? "" : ", ",
                              indices);
  return indices.empty() ? "action" : "action[" + indices + "]";
}

class Environments {
 public:
  // A second thread is refused and not queued, because in a forked child the first would never end.
  auto Claim() {
    if (std::exchange(busy_, true))
      ThrowIfFailed(absl::FailedPreconditionError("another thread is using the environment"));
    return absl::Cleanup([this] { busy_ = false; });
  }

  Environments(std::shared_ptr<Link> link, bool scaled) : scaled_(scaled) {
    if (link) remote_.emplace(std::move(link));
  }

  nb::bytes Ask(const nb::bytes& wire) {
    const auto claim = Claim();
    const v1::EnvironmentResponse response = Answer(wire);
    if (response.has_spaces()) {
      arrays_ = ArrayMaker(response.spaces(), scaled_);
      choices_ = response.spaces().choices_size();
      of_steps_.Clear();
    }
    return Bytes(response.SerializeAsString());
  }

  nb::tuple Reset(const nb::bytes& wire) {
    const auto claim = Claim();
    return arrays_.OfView(Answer(wire).transition().view());
  }

  nb::tuple Step(const Actions& actions) {
    const auto claim = Claim();
    std::string& choices = *step_.mutable_step()->mutable_choices();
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
      if (remote_) return remote_->Answer(request, response);
      Patience patience(std::nullopt);
      const api::Call call{.limits = kLocalLimits,
                           .cancelled = [&patience] { return patience.IsOver(); }};
      return patience.Explain(local_.Answer(request, call, response));
    });
  }

  const bool scaled_;
  api::Environments local_;
  std::optional<RemoteEnvironments> remote_;
  ArrayMaker arrays_;
  uint64_t choices_ = 0;
  // Kept for their buffers.
  v1::EnvironmentRequest step_;
  v1::EnvironmentResponse of_steps_;
  bool busy_ = false;  // Under the GIL.
};

}  // namespace

void BindEnvironments(nb::module_& module) {
  nb::class_<Environments>(module, "Environments")
      .def(nb::init<std::shared_ptr<Link>, bool>(), "link"_a.none(), "scaled"_a)
      .def("ask", &Environments::Ask)
      .def("reset", &Environments::Reset)
      .def("step", &Environments::Step);
}

}  // namespace polyrules::python
