#pragma once

#include <span>
#include <string>

#include "grpc/reflection/v1/reflection.pb.h"

namespace polyrules::rpc {

// Answers from the descriptors that are compiled in.
grpc::reflection::v1::ServerReflectionResponse Reflect(
    const grpc::reflection::v1::ServerReflectionRequest& request,
    std::span<const std::string> services);

}  // namespace polyrules::rpc
