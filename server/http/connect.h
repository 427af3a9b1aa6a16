// The Connect protocol, for unary calls.

#pragma once

#include <chrono>
#include <optional>

#include "absl/status/statusor.h"
#include "server/http/message.h"
#include "server/methods/body.h"

namespace polyrules::http {

// Nothing unless the request's type is one of a unary call's.
std::optional<api::Codec> CodecOf(const RequestHead& request);

struct CallSettings {
  api::BodyFormat format;
  std::optional<std::chrono::milliseconds> timeout;
};

absl::StatusOr<CallSettings> ReadCallSettings(const RequestHead& request, api::Codec codec);

Response ReplyResponse(api::ReplyBody reply, api::Codec codec);
// With the HTTP status that goes with its code, unless another is given.
Response ErrorResponse(const absl::Status& status, int http_status = 0);

}  // namespace polyrules::http
