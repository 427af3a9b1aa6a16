#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "polyrules/polyrules.h"
#include "server/api/call.h"

namespace polyrules::cpp {

using WireAnswer = absl::FunctionRef<absl::Status(std::string_view wire, const api::Call& call)>;

// Stands in for a transport. The request goes by the wire format, so that it is checked as a
// server's is.
absl::Status RunLocally(const google::protobuf::Message& request, const api::Limits& limits,
                        const CallOptions& options, WireAnswer answer);

}  // namespace polyrules::cpp
