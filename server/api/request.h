#ifndef POLYRULES_SERVER_API_REQUEST_H_
#define POLYRULES_SERVER_API_REQUEST_H_

#include "server/api/checker.h"
#include "server/api/limits.h"

namespace polyrules::api {

// Where every RPC starts: a checker that has looked at the request's size and its own fields.
inline Checker CheckRequest(const google::protobuf::Message& request, const Limits& limits) {
  Checker check;
  check.Limit(request.ByteSizeLong(), {}, "request size", limits.request_bytes);
  check.NoUnknownFields(request, {});
  return check;
}

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_REQUEST_H_
