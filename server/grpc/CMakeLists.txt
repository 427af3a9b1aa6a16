set(health grpc/health/v1/health.proto)
add_custom_command(
  OUTPUT grpc/health/v1/health.pb.cc grpc/health/v1/health.pb.h
  COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR}/server --cpp_out=. ${health}
  DEPENDS ${PROJECT_SOURCE_DIR}/server/${health})
# An object library, because the linker would drop an archive that nothing refers to.
add_library(polyrules_health OBJECT grpc/health/v1/health.pb.cc)
target_include_directories(polyrules_health SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(polyrules_health PUBLIC protobuf::libprotobuf)

# Debian's CMake package for it would also ask for curl, which only pushing needs.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)
find_library(PROMETHEUS_PULL prometheus-cpp-pull REQUIRED)
polyrules_library(
  polyrules_grpc
  FOLDERS .
  DEPS polyrules_api polyrules_pool gRPC::grpc++_reflection polyrules_security absl::time
       ${PROMETHEUS_PULL} ${PROMETHEUS_CORE}
       polyrules_services)
target_sources(polyrules_grpc INTERFACE $<TARGET_OBJECTS:polyrules_health>)
polyrules_test(grpc_test FOLDERS . DEPS polyrules_grpc)
