#include <algorithm>
#include <memory>
#include <string>

#include "fuzz/refusal.h"
#include "fuzz/targets.h"
#include "google/protobuf/util/json_util.h"
#include "server/api/gzip.h"
#include "server/api/json/json.h"
#include "server/api/read/wire.h"
#include "server/methods/body.h"

namespace polyrules::fuzz {
namespace {

using google::protobuf::Message;

// Small, so that every run is quick.
constexpr api::Limits kBodyLimits = {.request_bytes = 8 << 10,
                                     .stacks = 100,
                                     .monsters = 8,
                                     .actions = 20,
                                     .turns = 1200,
                                     .trials = 100,
                                     .events = 2000,
                                     .odds_steps = 40'000,
                                     .threads = 1};

std::unique_ptr<Message> NewMessage(const google::protobuf::Descriptor* type) {
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

// A generated client must be able to read it.
absl::Status CheckBody(const api::Method& method, std::string_view body,
                       const api::BodyFormat& format) {
  const absl::StatusOr<api::ReplyBody> reply = api::AnswerBody(method, body, format, {kBodyLimits});
  if (!reply.ok()) return CheckRefusal(reply.status());
  std::string bytes;
  if (!reply->is_gzipped) {
    bytes = reply->bytes;
  } else if (!format.accepts_gzip || !api::Gunzip(reply->bytes, INT32_MAX, bytes).ok()) {
    return absl::InternalError("a reply is gzipped wrongly");
  }
  const std::unique_ptr<Message> message = NewMessage(method.descriptor->output_type());
  const bool is_read = format.codec == api::Codec::kJson
                           ? google::protobuf::util::JsonStringToMessage(bytes, message.get()).ok()
                           : message->ParseFromString(bytes);
  return is_read ? absl::OkStatus() : absl::InternalError("a reply can't be read: " + Quote(bytes));
}

}  // namespace

absl::Status FuzzHttp(std::string_view bytes) {
  api::SilenceProtobuf();
  const size_t end = std::min(bytes.find('\n'), bytes.size());
  const std::string_view head = bytes.substr(0, end);
  std::string body(bytes.substr(std::min(end + 1, bytes.size())));
  const auto method = std::ranges::find(
      api::Methods(), head.substr(0, head.find(' ')),
      [](const api::Method& one) -> std::string_view { return one.descriptor->name(); });
  if (method == api::Methods().end() || method->descriptor->server_streaming())
    return absl::OkStatus();
  const auto says = [&](std::string_view word) { return head.find(word) != head.npos; };

  // Mutated JSON stays valid far more often than mutated bytes, so it can stand for those too.
  const std::unique_ptr<Message> request = NewMessage(method->descriptor->input_type());
  if (says(" binary") && api::ReadJson(body, *request, kBodyLimits).ok())
    body = request->SerializeAsString();
  if (says(" deflate")) body = api::Gzip(body);
  return CheckBody(*method, body,
                   {.codec = says(" binary") ? api::Codec::kBinary : api::Codec::kJson,
                    .is_gzipped = says(" deflate") || says(" gzip"),
                    .accepts_gzip = says(" accept")});
}

}  // namespace polyrules::fuzz
