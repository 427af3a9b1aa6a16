# How the project's own targets are compiled.

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

if(POLYRULES_SANITIZERS)
  # Without the second flag a fuzzer prints a UBSan finding and carries on.
  add_compile_options(-fsanitize=${POLYRULES_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${POLYRULES_SANITIZERS})
endif()

add_library(polyrules_options INTERFACE)
target_include_directories(polyrules_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(
  polyrules_options
  INTERFACE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
            # Outcome tables must come out the same on every machine.
            -ffp-contract=off $<$<BOOL:${POLYRULES_FUZZ}>:-fsanitize=fuzzer-no-link>)

# polyrules_library(NAME SOURCES file... [DEPS target...])
function(polyrules_library name)
  cmake_parse_arguments(arg "" "" "SOURCES;DEPS" ${ARGN})
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC polyrules_options ${arg_DEPS})
endfunction()

# polyrules_test(NAME SOURCES file... [DEPS target...])
function(polyrules_test name)
  if(NOT POLYRULES_TESTS)
    return()
  endif()
  cmake_parse_arguments(arg "" "" "SOURCES;DEPS" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE polyrules_options ${arg_DEPS} GTest::gmock_main)
  # Tests spend their time in the libraries, so optimising them only slows the build.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()
