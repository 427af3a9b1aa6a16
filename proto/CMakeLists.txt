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
    polyrules/v1/rules.proto
    polyrules/v1/scenario.proto
    polyrules/v1/session.proto
    polyrules/v1/state.proto)

# Messages only: the server and the client find the methods in the descriptors.
add_library(polyrules_messages STATIC ${schema})
target_link_libraries(polyrules_messages PUBLIC protobuf::libprotobuf)
target_include_directories(polyrules_messages SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
protobuf_generate(TARGET polyrules_messages)
