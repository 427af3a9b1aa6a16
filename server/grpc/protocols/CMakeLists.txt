# An object library, because the linker would drop a descriptor that only reflection reads.
add_library(polyrules_protocols OBJECT grpc/health/v1/health.proto grpc/reflection/v1/reflection.proto
                                       grpc/reflection/v1alpha/reflection.proto)
target_link_libraries(polyrules_protocols PUBLIC protobuf::libprotobuf)
target_include_directories(polyrules_protocols SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
protobuf_generate(TARGET polyrules_protocols)

add_custom_target(polyrules_protocol_headers DEPENDS grpc/health/v1/health.pb.h
                                                     grpc/reflection/v1/reflection.pb.h)
add_dependencies(polyrules_headers polyrules_protocol_headers)
