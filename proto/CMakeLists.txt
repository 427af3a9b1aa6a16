set(schema
    polyrules/v1/actions.proto
    polyrules/v1/advice.proto
    polyrules/v1/analysis.proto
    polyrules/v1/catalog.proto
    polyrules/v1/environment.proto
    polyrules/v1/events.proto
    polyrules/v1/inventory.proto
    polyrules/v1/odds.proto
    polyrules/v1/plan.proto
    polyrules/v1/report.proto
    polyrules/v1/rules.proto
    polyrules/v1/scenario.proto
    polyrules/v1/session.proto
    polyrules/v1/state.proto
    polyrules/v1/trainer.proto)

# Messages only, so that what has no sockets needs no gRPC.
add_library(polyrules_messages STATIC ${schema})
target_link_libraries(polyrules_messages PUBLIC protobuf::libprotobuf)
target_include_directories(polyrules_messages SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
protobuf_generate(TARGET polyrules_messages)

list(TRANSFORM schema REPLACE "proto$" pb.h OUTPUT_VARIABLE headers)

if(POLYRULES_SERVER)
  set(services polyrules/v1/advice.proto polyrules/v1/environment.proto polyrules/v1/plan.proto
               polyrules/v1/report.proto polyrules/v1/rules.proto polyrules/v1/session.proto
               polyrules/v1/trainer.proto)
  add_library(polyrules_services STATIC ${services})
  target_link_libraries(polyrules_services PUBLIC polyrules_messages gRPC::grpc++)
  protobuf_generate(TARGET polyrules_services LANGUAGE grpc GENERATE_EXTENSIONS .grpc.pb.h .grpc.pb.cc
                    PLUGIN "protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
  # Only the services' constructors ever run. The linker keeps the first copy of a template that it
  # meets, so list this library after the optimised ones.
  set_target_properties(polyrules_services PROPERTIES UNITY_BUILD ON)
  target_compile_options(polyrules_services PRIVATE -O0)
  list(TRANSFORM services REPLACE "proto$" grpc.pb.h)
  list(APPEND headers ${services})
endif()

# All that the linter needs.
add_custom_target(polyrules_headers DEPENDS ${headers})
