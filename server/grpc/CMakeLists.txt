add_subdirectory(protocols)

polyrules_library(
  polyrules_grpc
  FOLDERS .
  DEPS polyrules_runtime polyrules_protocols polyrules_lingering_close gRPC::grpc++ gRPC::grpc
       polyrules_services)
target_sources(polyrules_grpc INTERFACE $<TARGET_OBJECTS:polyrules_protocols>)
