#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "server/api/limits.h"

namespace polyrules::api {

absl::Status CheckRequestSize(uint64_t bytes, uint64_t most_bytes);

// Parses the wire format. Two bytes can stand for a message of hundreds, so a request with more
// parts than the limits have room for is refused before it is built.
absl::Status ParseWire(std::string_view bytes, const Limits& limits,
                       google::protobuf::Message& out);

// Otherwise protobuf writes a line to standard error for each string of bad UTF-8. Its later
// releases log through Abseil, so this silences whatever else does.
void SilenceProtobuf();

}  // namespace polyrules::api
