#include "server/api/read/wire.h"

#include "absl/strings/str_format.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/stubs/common.h"
#include "google/protobuf/wire_format_lite.h"
#include "server/api/read/checker.h"

#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include "absl/log/globals.h"
#endif

namespace polyrules::api {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::internal::WireFormatLite;
using google::protobuf::io::CodedInputStream;

constexpr uint64_t kLeastBytesPerPart = 2;
constexpr uint64_t kPartsPerThing = 4;
constexpr uint64_t kOtherParts = 10'000;

// It stops at a fault, which parsing then reports.
void CountMessages(const Descriptor& type, CodedInputStream& input, uint64_t& count) {
  if (!input.IncrementRecursionDepth()) return;
  while (const uint32_t tag = input.ReadTag()) {
    const FieldDescriptor* field = type.FindFieldByNumber(WireFormatLite::GetTagFieldNumber(tag));
    const bool is_message =
        field != nullptr && field->message_type() != nullptr &&
        WireFormatLite::GetTagWireType(tag) == WireFormatLite::WIRETYPE_LENGTH_DELIMITED;
    if (!is_message) {
      // An unknown group is kept like a message, and holds further ones.
      if (WireFormatLite::GetTagWireType(tag) == WireFormatLite::WIRETYPE_START_GROUP)
        count = INT64_MAX;
      if (!WireFormatLite::SkipField(&input, tag)) break;
      continue;
    }
    ++count;
    const CodedInputStream::Limit outer = input.ReadLengthAndPushLimit();
    CountMessages(*field->message_type(), input, count);
    input.PopLimit(outer);
  }
  input.DecrementRecursionDepth();
}

}  // namespace

absl::Status CheckRequestSize(uint64_t bytes, uint64_t most_bytes) {
  Checker check;
  check.Limit(bytes, {}, "request size", most_bytes);
  return check.status();
}

absl::Status ParseWire(std::string_view bytes, const Limits& limits,
                       google::protobuf::Message& out) {
  if (absl::Status fits = CheckRequestSize(bytes.size(), limits.request_bytes); !fits.ok())
    return fits;
  Checker check;
  const auto size = static_cast<int>(bytes.size());
  const uint64_t most_parts =
      kOtherParts + kPartsPerThing * (limits.stacks + limits.monsters + limits.actions);
  uint64_t parts = 0;
  if (bytes.size() / kLeastBytesPerPart > most_parts) {
    CodedInputStream input(reinterpret_cast<const uint8_t*>(bytes.data()), size);
    CountMessages(*out.GetDescriptor(), input, parts);
  }
  const bool has_group = parts >= INT64_MAX;
  if (!has_group) check.Limit(parts, {}, "messages within a request", most_parts);
  if (!check.ok()) return check.status();
  if (!has_group && out.ParseFromArray(bytes.data(), size)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("the request isn't a %s in the wire format, with its strings in UTF-8",
                      out.GetDescriptor()->name()));
}

void SilenceProtobuf() {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
#else
  google::protobuf::SetLogHandler(nullptr);
#endif
}

}  // namespace polyrules::api
