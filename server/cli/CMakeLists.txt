# Everything that turns replies into text, with no sockets and no rules.
polyrules_library(
  polyrules_output
  SOURCES chunks.cc describe.cc narrator.cc phrases.cc report_data.cc report_inventory.cc
          report_odds.cc report_table.cc
          text.cc totals.cc
  DEPS polyrules_analysis polyrules_json)
polyrules_test(
  output_test
  SOURCES chunks_test.cc intervals_test.cc narrator_test.cc report_test.cc text_test.cc
  DEPS polyrules_output)

add_executable(polyrules apply.cc ask.cc io.cc list.cc main.cc progress.cc serve.cc simulate.cc)
target_link_libraries(polyrules PRIVATE polyrules_grpc polyrules_output absl::cleanup absl::time
                                        CLI11::CLI11)
# Optimising the argument parser would only slow the build.
set_source_files_properties(
  main.cc PROPERTIES COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS POLYRULES_VERSION="${PROJECT_VERSION}")

if(POLYRULES_TESTS)
  add_subdirectory(tests)
endif()
