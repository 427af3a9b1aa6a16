set(schema
    polyrules/v1/actions.proto
    polyrules/v1/advice.proto
    polyrules/v1/analysis.proto
    polyrules/v1/catalog.proto
    polyrules/v1/events.proto
    polyrules/v1/inventory.proto
    polyrules/v1/odds.proto
    polyrules/v1/plan.proto
    polyrules/v1/rules.proto
    polyrules/v1/scenario.proto
    polyrules/v1/state.proto)

# Messages only, so that the fuzzers need no gRPC.
add_library(polyrules_messages STATIC ${schema})
target_link_libraries(polyrules_messages PUBLIC protobuf::libprotobuf)
target_include_directories(polyrules_messages SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
protobuf_generate(TARGET polyrules_messages)

if(POLYRULES_SERVER)
  add_library(polyrules_stubs STATIC polyrules/v1/rules.proto)
  target_link_libraries(polyrules_stubs PUBLIC polyrules_messages gRPC::grpc++)
  protobuf_generate(
    TARGET polyrules_stubs
    LANGUAGE grpc
    GENERATE_EXTENSIONS .grpc.pb.h .grpc.pb.cc
    PLUGIN "protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
endif()
