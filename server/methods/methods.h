// Every RPC but the session's, by name and on the wire format, for any transport.

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "server/api/rpc/rpcs.h"

namespace polyrules::api {

using Reply = absl::FunctionRef<void(const google::protobuf::Message&)>;

struct Method {
  const google::protobuf::MethodDescriptor* descriptor = nullptr;
  // Whether its work is bounded by the limits on a request's size, so that small limits make it
  // quick enough to answer inline.
  bool scales_with_request = false;
  // On success it has called `reply` once, or for a stream at least once.
  absl::Status (*answer)(std::string_view request, const Call& call, Reply reply) = nullptr;
};

std::span<const Method> Methods();

// Such as "/polyrules.v1.Rules/Apply".
std::string PathOf(const google::protobuf::MethodDescriptor& method);

// The RPC that takes this type of request, which is declared beside it. Null if there is none.
const google::protobuf::MethodDescriptor* MethodTaking(const google::protobuf::Descriptor& request);

}  // namespace polyrules::api
