# These run the built program from outside, as its users do.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
foreach(name command_line_test docs_test grpcurl_test odds_command_test package_test)
  add_test(NAME ${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
  set_tests_properties(
    ${name} PROPERTIES ENVIRONMENT POLYRULES_BUILD=${PROJECT_BINARY_DIR} SKIP_RETURN_CODE 77)
endforeach()
