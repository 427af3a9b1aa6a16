add_library(polyrules_error_messages STATIC google/rpc/error_details.proto google/rpc/status.proto)
target_link_libraries(polyrules_error_messages PUBLIC protobuf::libprotobuf)
target_include_directories(polyrules_error_messages SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
protobuf_generate(TARGET polyrules_error_messages)

add_custom_target(polyrules_error_headers DEPENDS google/rpc/error_details.pb.h google/rpc/status.pb.h)
add_dependencies(polyrules_headers polyrules_error_headers)
