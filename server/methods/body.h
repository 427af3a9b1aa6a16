// A unary call as HTTP carries it: one body in, and one out.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "server/methods/methods.h"

namespace polyrules::api {

enum class Codec : uint8_t { kJson, kBinary };

struct BodyFormat {
  Codec codec{};  // Of the request and the reply.
  bool is_gzipped = false;
  bool accepts_gzip = false;
};

struct ReplyBody {
  std::string bytes;
  bool is_gzipped = false;
};

// JSON is read as leniently as a scenario file, and written as protobuf defines it.
absl::StatusOr<ReplyBody> AnswerBody(const Method& method, std::string_view request,
                                     const BodyFormat& format, const Call& call);

}  // namespace polyrules::api
