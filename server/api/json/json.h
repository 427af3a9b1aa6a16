#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "server/api/limits.h"

// JSON as people write it, for any message. It is driven by the descriptors, so a new field needs
// nothing here.
namespace polyrules::api {

// Deeper messages are refused. It is enough for kMostNesting, and within what protobuf parses.
inline constexpr int kMostJsonDepth = 64;

// Replaces `out` with the message in `bytes`, or leaves it alone and names the line or the field at
// fault. Encoding, comments, the case and spacing of keys and enums, and quotes around numbers and
// booleans make no difference. Protobuf's own JSON is accepted too.
absl::Status ReadJson(std::string_view bytes, google::protobuf::Message& out,
                      const Limits& limits = {});

enum class Zeros : uint8_t {
  kLeftOut,
  // Numbers, truths and lists that are zero or empty are shown, except within a Scenario.
  kShownInReplies,
};

// Indented ASCII that ends in a newline, with snake_case keys, enums such as "genetic engineer",
// and 64-bit integers as numbers. ReadJson gives the same message back.
std::string WriteJson(const google::protobuf::Message& message, Zeros zeros = Zeros::kLeftOut);

}  // namespace polyrules::api
