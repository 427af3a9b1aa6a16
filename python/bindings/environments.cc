// A batch of environments, in this process. It takes the same messages as a server, but for a step,
// which goes straight into the caller's arrays.

#include "server/api/rpc/environments.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "python/bindings/array_codec.h"
#include "python/bindings/call_deadline.h"
#include "python/bindings/errors.h"
#include "python/bindings/gil.h"
#include "python/bindings/messages.h"
#include "python/bindings/module.h"
#include "python/bindings/step_threads.h"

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

  explicit Environments(Numbers numbers) : numbers_(numbers) {}

  nb::bytes Ask(const nb::bytes& wire) {
    const auto claim = Claim();
    const auto request = ParseMessage(*v1::EnvironmentRequest::descriptor(), wire);
    v1::EnvironmentResponse response;
    RunWithoutGil([&] {
      CallDeadline deadline(std::nullopt);
      const api::Call call{.limits = kLocalLimits,
                           .cancelled = [&deadline] { return deadline.IsOver(); }};
      return deadline.Explain(
          batch_.Answer(static_cast<const v1::EnvironmentRequest&>(*request), call, response));
    });
    if (response.has_spaces()) codec_ = std::make_shared<ArrayCodec>(response.spaces(), numbers_);
    return Bytes(response.SerializeAsString());
  }

  // Returns the final view, None if there is none, or False if an action is no choice.
  nb::object Step(nb::handle actions, const nb::tuple& arrays) {
    const auto claim = Claim();
    const size_t count = batch_.count();
    if (!codec_ || !codec_->ReadActions(actions, moves_) ||
        moves_.size() != count * codec_->parts())
      return nb::bool_(false);
    const StepBuffers out(arrays, *codec_, count);
    const auto take_views = [&](size_t first, const env::Views& rows) {
      codec_->Write(rows.observations, rows.masks, first, out);
    };
    if (batch_.resets_in_same_step()) {
      last_observations_.resize(count * codec_->columns());
      last_masks_.resize(count * codec_->mask_bytes());
    }
    const env::Transitions step{take_views,
                                out.rewards.As<double>(),
                                out.terminated.As<uint8_t>(),
                                out.truncated.As<uint8_t>(),
                                {last_observations_, last_masks_}};
    const api::Call call{.limits = kLocalLimits,
                         .run_together = [this](int threads, const std::function<void()>& work) {
                           if (!threads_) threads_ = std::make_unique<StepThreads>();
                           threads_->Run(threads, work);
                         }};
    RunWithoutGil([&] {
      return batch_.Step({reinterpret_cast<const uint8_t*>(moves_.data()), moves_.size()}, step,
                         call);
    });
    return batch_.resets_in_same_step() ? FinalView(step) : nb::none();
  }

  // With no number it has the same future.
  Environments Clone(nb::handle number) {
    const auto claim = Claim();
    Environments copy(numbers_);
    copy.batch_ = api::Environments(batch_);
    copy.codec_ = codec_;
    if (!number.is_none()) ThrowIfFailed(copy.batch_.Branch(nb::cast<uint64_t>(number)));
    return copy;
  }

 private:
  nb::object FinalView(const env::Transitions& step) const {
    const auto ended = [&](auto rows) {
      return rows.first(api::KeepEnded(step, std::as_writable_bytes(rows)) / sizeof(rows[0]));
    };
    const std::span<uint8_t> masks = ended(step.last.masks);
    if (masks.empty()) return nb::none();
    return codec_->NewView(ended(step.last.observations), masks);
  }

  Numbers numbers_;
  api::Environments batch_;
  std::shared_ptr<const ArrayCodec> codec_;
  std::unique_ptr<StepThreads> threads_;
  // Kept for their memory.
  std::string moves_;
  std::vector<int16_t> last_observations_;
  std::vector<uint8_t> last_masks_;
  bool busy_ = false;  // Under the GIL.
};

}  // namespace

void BindEnvironments(nb::module_& module) {
  nb::class_<Environments>(module, "Environments")
      .def(nb::init<Numbers>(), "numbers"_a)
      .def("ask", &Environments::Ask)
      .def("step", &Environments::Step)
      .def("clone", &Environments::Clone, "number"_a.none());
}

}  // namespace polyrules::python
