#include "server/methods/body.h"

#include "google/protobuf/util/json_util.h"
#include "server/api/gzip.h"
#include "server/api/json/json.h"
#include "server/api/read/wire.h"

namespace polyrules::api {
namespace {

using google::protobuf::Message;

// A smaller reply gains less than the time that it takes.
constexpr size_t kLeastGzippedBytes = 32 << 10;

absl::StatusOr<std::string> JsonToWire(std::string_view json, const Method& method,
                                       const Limits& limits) {
  const std::unique_ptr<Message> request(google::protobuf::MessageFactory::generated_factory()
                                             ->GetPrototype(method.descriptor->input_type())
                                             ->New());
  if (absl::Status read = ReadJson(json, *request, limits); !read.ok()) return read;
  return request->SerializeAsString();
}

}  // namespace

absl::StatusOr<ReplyBody> AnswerBody(const Method& method, std::string_view request,
                                     const BodyFormat& format, const Call& call) {
  absl::Status status = CheckRequestSize(request.size(), call.limits.request_bytes);
  std::string decoded;
  if (status.ok() && format.is_gzipped) {
    status = Gunzip(request, call.limits.request_bytes, decoded);
    request = decoded;
  }
  if (!status.ok()) return status;
  if (format.codec == Codec::kJson) {
    absl::StatusOr<std::string> wire = JsonToWire(request, method, call.limits);
    if (!wire.ok()) return wire.status();
    request = decoded = *std::move(wire);
  }

  ReplyBody reply;
  bool is_written = false;
  status = method.answer(request, call, [&](const Message& message) {
    is_written = format.codec == Codec::kJson
                     ? google::protobuf::util::MessageToJsonString(message, &reply.bytes).ok()
                     : message.SerializeToString(&reply.bytes);
  });
  if (!status.ok()) return status;
  if (!is_written) return absl::InternalError("the reply can't be written in this format");
  reply.is_gzipped = format.accepts_gzip && reply.bytes.size() >= kLeastGzippedBytes;
  if (reply.is_gzipped) reply.bytes = Gzip(reply.bytes);
  return reply;
}

}  // namespace polyrules::api
