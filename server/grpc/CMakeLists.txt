polyrules_library(
  polyrules_grpc
  SOURCES address.cc client.cc server.cc
  DEPS polyrules_api polyrules_catalog polyrules_stubs gRPC::grpc++_reflection absl::statusor)
polyrules_test(grpc_test SOURCES address_test.cc server_test.cc DEPS polyrules_grpc polyrules_json)
