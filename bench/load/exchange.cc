#include "bench/load/exchange.h"

#include <memory>

#include "bench/load/echo.h"
#include "google/protobuf/util/message_differencer.h"
#include "polyrules/v1/session.pb.h"

namespace polyrules::load {
namespace {

bool Parse(std::string_view bytes, google::protobuf::Message& out) {
  return out.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

}  // namespace

bool IsRight(const CallScript& script, const Exchange& exchange, std::string_view reply) {
  if (reply == exchange.reply) return true;
  if (script.prototype == nullptr) return false;
  const std::unique_ptr<google::protobuf::Message> expected(script.prototype->New());
  const std::unique_ptr<google::protobuf::Message> actual(script.prototype->New());
  return Parse(exchange.reply, *expected) && Parse(reply, *actual) &&
         google::protobuf::util::MessageDifferencer::Equals(*expected, *actual);
}

absl::StatusCode ErrorCodeOf(std::string_view session_reply) {
  v1::SessionResponse response;
  if (!Parse(session_reply, response)) return absl::StatusCode::kOk;
  if (response.has_farewell()) return absl::StatusCode::kUnavailable;
  return static_cast<absl::StatusCode>(response.error().code());
}

CallScript ForEcho(CallScript script) {
  script.prototype = nullptr;
  for (Exchange& exchange : script.exchanges) {
    AskEchoFor(exchange.reply.size(), exchange.request);
    exchange.reply.assign(exchange.reply.size(), '\0');
  }
  return script;
}

}  // namespace polyrules::load
