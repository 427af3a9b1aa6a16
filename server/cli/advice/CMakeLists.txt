polyrules_library(
  polyrules_advice_cli
  SOURCES commands.cc figures.cc report_forms.cc report_pet.cc report_risk.cc
  DEPS polyrules_advice_api polyrules_command_line)
set_source_files_properties(commands.cc PROPERTIES COMPILE_OPTIONS -O0)

if(POLYRULES_TESTS)
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  add_test(NAME advisers_test COMMAND Python3::Interpreter
                                      ${PROJECT_SOURCE_DIR}/server/cli/tests/advisers_test.py)
  set_tests_properties(advisers_test PROPERTIES ENVIRONMENT POLYRULES_BUILD=${PROJECT_BINARY_DIR})
endif()
