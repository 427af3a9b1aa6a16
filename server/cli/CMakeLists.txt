polyrules_sources(sources .)
add_executable(polyrules ${sources})
target_link_libraries(polyrules PRIVATE polyrules_grpc polyrules_report absl::cleanup absl::time
                                        CLI11::CLI11)
# Optimising the argument parser would only slow the build.
target_compile_options(polyrules PRIVATE -O0)
polyrules_unite(polyrules)

file(GLOB tests CONFIGURE_DEPENDS tests/*_test.py)
foreach(test IN LISTS tests)
  cmake_path(GET test STEM name)
  polyrules_script_test(${name} ${test})
endforeach()
