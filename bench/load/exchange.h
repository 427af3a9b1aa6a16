// Requests with the replies that they must get, worked out before any load is offered.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace google::protobuf {
class Message;
}

namespace polyrules::load {

// Both are in the wire format, so that sending and checking cost the generator next to nothing.
struct Exchange {
  std::string request;
  std::string reply;
};

// Calls of one method in any order, or the commands of one session in the order given.
struct CallScript {
  std::string path;
  // Of the reply's type. Null for the echo server.
  const google::protobuf::Message* prototype = nullptr;
  std::vector<Exchange> exchanges;
};

// Whether `reply` says what is expected. It may be encoded differently.
bool IsRight(const CallScript& script, const Exchange& exchange, std::string_view reply);

// The code of the error or farewell that a session's reply holds, or else kOk.
absl::StatusCode ErrorCodeOf(std::string_view session_reply);

// Messages of the same sizes for the echo server.
CallScript ForEcho(CallScript script);

}  // namespace polyrules::load
