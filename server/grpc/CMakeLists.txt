find_package(OpenSSL REQUIRED)
polyrules_library(
  polyrules_client
  SOURCES address.cc client.cc connection.cc secrets.cc
  DEPS polyrules_methods gRPC::grpc++ OpenSSL::Crypto)

# The Python module needs only the client.
if(NOT POLYRULES_SERVER)
  return()
endif()

# gRPC's health service comes without its descriptors, and reflection can't describe it until they
# are linked in.
set(health grpc/health/v1/health.proto)
find_path(GRPC_PROTO_DIR ${health} PATH_SUFFIXES share/grpc-proto REQUIRED
          DOC "A copy of the grpc-proto repository")
add_custom_command(
  OUTPUT grpc/health/v1/health.pb.cc grpc/health/v1/health.pb.h
  COMMAND protobuf::protoc -I${GRPC_PROTO_DIR} --cpp_out=. ${health}
  DEPENDS ${GRPC_PROTO_DIR}/${health})
# An object library, because the linker would drop an archive that nothing refers to.
add_library(polyrules_health OBJECT grpc/health/v1/health.pb.cc)
target_include_directories(polyrules_health SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(polyrules_health PUBLIC protobuf::libprotobuf)

# Debian's CMake package for it would also ask for curl, which only pushing needs.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)
find_library(PROMETHEUS_PULL prometheus-cpp-pull REQUIRED)
polyrules_library(
  polyrules_grpc
  SOURCES calls.cc conversation.cc environment_call.cc house.cc log.cc metrics.cc server.cc
          service.cc session_call.cc
  DEPS polyrules_client polyrules_env_api polyrules_pool gRPC::grpc++_reflection absl::time
       ${PROMETHEUS_PULL} ${PROMETHEUS_CORE})
target_sources(polyrules_grpc INTERFACE $<TARGET_OBJECTS:polyrules_health>)
polyrules_test(grpc_test SOURCES address_test.cc server_test.cc DEPS polyrules_grpc polyrules_json)
