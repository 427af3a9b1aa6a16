#include "python/bindings/remote_environments.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "server/api/methods.h"

namespace polyrules::python {
namespace {

bool StartsAfresh(const v1::EnvironmentRequest& request) {
  return request.has_open() || request.has_restore() ||
         (request.has_reset() && request.reset().which().empty());
}

}  // namespace

absl::Status RemoteEnvironments::Exchange(const v1::EnvironmentRequest& request,
                                          v1::EnvironmentResponse& response) {
  absl::Status status = stream_->Exchange(request, response);
  if (status.ok() && response.has_farewell()) {
    if (response.farewell().has_options()) farewell_ = std::move(*response.mutable_farewell());
    status = absl::UnavailableError("the server has ended the stream");
  }
  if (!status.ok()) {
    stream_.reset();
    return status;
  }
  return {static_cast<absl::StatusCode>(response.error().code()), response.error().message()};
}

// Brings a new stream to where it can take the request.
absl::Status RemoteEnvironments::Reopen(const v1::EnvironmentRequest& request) {
  if (!farewell_ && !StartsAfresh(request))
    return absl::UnavailableError("the environments were lost with their stream; reset them all");
  auto stream = link_->OpenStream(*api::MethodTaking(*v1::EnvironmentRequest::descriptor()));
  if (!stream.ok()) return stream.status();
  stream_ = *std::move(stream);
  if (request.has_open() || request.has_restore()) return absl::OkStatus();
  v1::EnvironmentRequest opening;
  v1::EnvironmentResponse ignored;
  if (farewell_) {
    *opening.mutable_restore() = *farewell_;
  } else {
    *opening.mutable_open() = options_;
  }
  absl::Status status = Exchange(opening, ignored);
  status.ok() ? farewell_.reset() : stream_.reset();
  return status;
}

absl::Status RemoteEnvironments::Answer(const v1::EnvironmentRequest& request,
                                        v1::EnvironmentResponse& response) {
  absl::Status status;
  if (stream_) status = Exchange(request, response);
  if (!stream_ &&
      (status.ok() || (absl::IsUnavailable(status) && (farewell_ || StartsAfresh(request))))) {
    status = Reopen(request);
    if (status.ok()) status = Exchange(request, response);
  }
  if (status.ok() && response.has_spaces()) {
    options_ = request.has_open() ? request.open() : request.restore().options();
    farewell_.reset();
  }
  // With the server gone, the farewell still lets the environments be copied or moved.
  if (!status.ok() && request.has_snapshot() && farewell_) {
    *response.mutable_snapshot() = *farewell_;
    return absl::OkStatus();
  }
  return status;
}

}  // namespace polyrules::python
