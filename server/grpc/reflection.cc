#include "server/grpc/reflection.h"

#include <set>

#include "absl/status/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/descriptor.pb.h"

namespace polyrules::rpc {
namespace {

using google::protobuf::FileDescriptor;
using grpc::reflection::v1::FileDescriptorResponse;
using grpc::reflection::v1::ServerReflectionRequest;
using grpc::reflection::v1::ServerReflectionResponse;

void AddWithImports(const FileDescriptor& file, std::set<const FileDescriptor*>& added,
                    FileDescriptorResponse& out) {
  if (!added.insert(&file).second) return;
  google::protobuf::FileDescriptorProto written;
  file.CopyTo(&written);
  out.add_file_descriptor_proto(written.SerializeAsString());
  for (int i = 0; i < file.dependency_count(); ++i) AddWithImports(*file.dependency(i), added, out);
}

}  // namespace

ServerReflectionResponse Reflect(const ServerReflectionRequest& request,
                                 std::span<const std::string> services) {
  const auto& pool = *google::protobuf::DescriptorPool::generated_pool();
  ServerReflectionResponse response;
  response.set_valid_host(request.host());
  *response.mutable_original_request() = request;
  const FileDescriptor* file = nullptr;
  if (request.has_file_by_filename()) file = pool.FindFileByName(request.file_by_filename());
  if (request.has_file_containing_symbol())
    file = pool.FindFileContainingSymbol(request.file_containing_symbol());

  const std::string& extended = request.all_extension_numbers_of_type();
  if (file != nullptr) {
    std::set<const FileDescriptor*> added;
    AddWithImports(*file, added, *response.mutable_file_descriptor_response());
  } else if (request.has_list_services()) {
    for (const std::string& name : services)
      response.mutable_list_services_response()->add_service()->set_name(name);
  } else if (pool.FindMessageTypeByName(extended) != nullptr) {
    // The schema has no extensions.
    response.mutable_all_extension_numbers_response()->set_base_type_name(extended);
  } else {
    response.mutable_error_response()->set_error_code(
        static_cast<int>(absl::StatusCode::kNotFound));
    response.mutable_error_response()->set_error_message("the schema has no such thing");
  }
  return response;
}

}  // namespace polyrules::rpc
