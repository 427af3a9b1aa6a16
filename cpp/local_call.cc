#include "cpp/local_call.h"

#include <chrono>
#include <string>

#include "absl/strings/str_format.h"
#include "core/error_details.h"
#include "cpp/invalid_utf8.h"
#include "server/api/read/wire.h"

namespace polyrules::cpp {

absl::Status RunLocally(const google::protobuf::Message& request, const api::Limits& limits,
                        const CallOptions& options, WireAnswer answer) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  const auto is_over = [&] {
    return options.stop.stop_requested() ||
           (options.timeout && Clock::now() - start >= *options.timeout);
  };
  const auto why_over = [&] {
    if (options.stop.stop_requested()) return absl::CancelledError("the call was cancelled");
    return absl::DeadlineExceededError(
        absl::StrFormat("no answer within the timeout of %g s", options.timeout->count()));
  };
  if (is_over()) return why_over();
  // Protobuf would turn a message of over 2 GiB into an empty one.
  absl::Status status = api::CheckRequestSize(request.ByteSizeLong(), limits.request_bytes);
  if (!status.ok()) return status;

  status = answer(request.SerializeAsString(), {.limits = limits, .cancelled = is_over});
  if (absl::IsCancelled(status) && is_over()) return why_over();
  if (absl::IsInvalidArgument(status) && DetailsOf(status).field.empty()) {
    if (const std::string field = FieldWithInvalidUtf8(request); !field.empty())
      return InvalidField(field, "is not UTF-8; ReadScenario mends pasted text");
  }
  return status;
}

}  // namespace polyrules::cpp
