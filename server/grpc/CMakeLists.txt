add_subdirectory(protocols)

# Debian's CMake package for it would also ask for curl, which only pushing needs.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)
find_library(PROMETHEUS_PULL prometheus-cpp-pull REQUIRED)
polyrules_library(
  polyrules_grpc
  FOLDERS .
  DEPS polyrules_api polyrules_pool polyrules_protocols polyrules_lingering_close gRPC::grpc++
       gRPC::grpc polyrules_security absl::time ${PROMETHEUS_PULL} ${PROMETHEUS_CORE}
       polyrules_services)
target_sources(polyrules_grpc INTERFACE $<TARGET_OBJECTS:polyrules_protocols>)
polyrules_test(grpc_test FOLDERS . DEPS polyrules_grpc)
