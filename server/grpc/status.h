// Statuses to and from gRPC's, with their details in the standard form.

#pragma once

#include "absl/status/status.h"
#include "grpcpp/support/status.h"

namespace polyrules::rpc {

// A long text is cut short.
grpc::Status ToGrpcStatus(const absl::Status& status);
absl::Status FromGrpcStatus(const grpc::Status& status);

}  // namespace polyrules::rpc
