#ifndef POLYRULES_SERVER_GRPC_SERVICE_H_
#define POLYRULES_SERVER_GRPC_SERVICE_H_

#include <deque>
#include <string>

#include "grpcpp/impl/service_type.h"
#include "server/grpc/calls.h"

namespace polyrules::rpc {

// One service of the schema. Its methods take and give raw bytes, so that a request that can't be
// parsed gets a proper error, and large ones are parsed on the pool.
class RawService final : public grpc::Service {
 public:
  RawService(const google::protobuf::ServiceDescriptor& service, House& house);

 private:
  std::deque<std::string> paths_;
  std::deque<Door> doors_;
};

}  // namespace polyrules::rpc

#endif  // POLYRULES_SERVER_GRPC_SERVICE_H_
