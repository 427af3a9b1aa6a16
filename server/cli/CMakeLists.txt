# Everything that turns replies into text, with no sockets and no rules.
polyrules_library(
  polyrules_output
  SOURCES chunks.cc describe.cc narrator.cc phrases.cc report_data.cc report_inventory.cc
          report_odds.cc report_plan.cc report_table.cc
          text.cc totals.cc
  DEPS polyrules_analysis polyrules_json)
polyrules_test(
  output_test
  SOURCES chunks_test.cc intervals_test.cc narrator_test.cc report_test.cc text_test.cc
  DEPS polyrules_output)

# What the subcommands share.
polyrules_library(
  polyrules_command_line
  SOURCES io.cc options.cc situation.cc
  DEPS polyrules_grpc polyrules_output absl::cleanup CLI11::CLI11)
add_subdirectory(advice)

add_executable(polyrules apply.cc ask.cc list.cc main.cc progress.cc serve.cc serve_options.cc
                         simulate.cc)
target_link_libraries(polyrules PRIVATE polyrules_advice_cli polyrules_command_line absl::time)
# Optimising the argument parser would only slow the build.
set_source_files_properties(options.cc serve_options.cc PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(
  main.cc PROPERTIES COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS POLYRULES_VERSION="${PROJECT_VERSION}")

if(POLYRULES_TESTS)
  add_subdirectory(tests)
endif()
