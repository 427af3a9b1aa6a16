add_executable(
  polyrules_load
  ceiling.cc child.cc client.cc echo.cc exchange.cc main.cc mix.cc pacing.cc saturation.cc score.cc
  soak.cc table.cc target.cc traffic.cc workload.cc)
target_link_libraries(polyrules_load PRIVATE polyrules_client polyrules_json polyrules_methods
                                             absl::str_format CLI11::CLI11 gRPC::grpc++)
# Optimising the argument parser would only slow the build.
set_source_files_properties(main.cc PROPERTIES COMPILE_OPTIONS -O0)

if(POLYRULES_TESTS)
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  add_test(NAME load_test COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/load_test.py)
  set_tests_properties(load_test PROPERTIES ENVIRONMENT POLYRULES_BUILD=${PROJECT_BINARY_DIR})
endif()
