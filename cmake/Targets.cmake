# How the project's own targets are compiled.

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# After an edit to one rule, most of the time would go on linking the tests.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAVE_MOLD)
if(HAVE_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

if(POLYRULES_SANITIZERS)
  # Without the second flag a fuzzer prints a UBSan finding and carries on.
  add_compile_options(-fsanitize=${POLYRULES_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${POLYRULES_SANITIZERS})
endif()

# Only the product's own branches should guide a fuzzer.
set(POLYRULES_TRACED $<$<BOOL:${POLYRULES_FUZZ}>:-fsanitize=fuzzer-no-link>)
set(POLYRULES_UNTRACED $<$<BOOL:${POLYRULES_FUZZ}>:-fno-sanitize=fuzzer-no-link>)

add_library(polyrules_options INTERFACE)
target_include_directories(polyrules_options INTERFACE ${PROJECT_SOURCE_DIR}
                                                       ${PROJECT_BINARY_DIR}/generated)
target_compile_options(
  polyrules_options
  INTERFACE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
            # Outcome tables must come out the same on every machine.
            -ffp-contract=off)

# polyrules_sources(VARIABLE FOLDER... [TESTS]): the folders' .cc files, or else their tests.
function(polyrules_sources variable)
  cmake_parse_arguments(arg TESTS "" "" ${ARGN})
  list(TRANSFORM arg_UNPARSED_ARGUMENTS APPEND /*.cc OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  if(arg_TESTS)
    list(FILTER files INCLUDE REGEX "_test\\.cc$")
  else()
    list(FILTER files EXCLUDE REGEX "_test\\.cc$")
  endif()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# polyrules_unite(TARGET [UNIT]): compiles each folder of a target as one unit, or else all of them
# as UNIT, since a file's headers cost more than its code. So names in anonymous namespaces must
# differ within a unit. A file with options of its own, or SKIP_UNITY_BUILD_INCLUSION, stays apart.
function(polyrules_unite target)
  get_target_property(files ${target} SOURCES)
  foreach(file IN LISTS files)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(ARGN)
      set(group ${ARGN})
    endif()
    set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${POLYRULES_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# polyrules_library(NAME [FOLDERS folder...] [SOURCES file...] [DEPS target...] [OPTIONS flag...])
function(polyrules_library name)
  cmake_parse_arguments(arg "" "" "FOLDERS;SOURCES;DEPS;OPTIONS" ${ARGN})
  if(arg_FOLDERS)
    polyrules_sources(files ${arg_FOLDERS})
  endif()
  add_library(${name} STATIC ${files} ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC polyrules_options ${arg_DEPS})
  target_compile_options(${name} PRIVATE ${POLYRULES_TRACED} ${arg_OPTIONS})
  polyrules_unite(${name})
endfunction()

# polyrules_test(NAME [FOLDERS folder...] [SOURCES file...] [DEPS target...])
function(polyrules_test name)
  if(NOT POLYRULES_TESTS)
    return()
  endif()
  cmake_parse_arguments(arg "" "" "FOLDERS;SOURCES;DEPS" ${ARGN})
  if(arg_FOLDERS)
    polyrules_sources(files ${arg_FOLDERS} TESTS)
  endif()
  add_executable(${name} ${files} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE polyrules_options ${arg_DEPS} GTest::gmock_main)
  # Tests spend their time in the libraries, so optimising them only slows the build.
  target_compile_options(${name} PRIVATE -O0)
  polyrules_unite(${name} tests)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# polyrules_script_test(NAME COMMAND...): runs in the Python of .venv, which scripts/test makes.
function(polyrules_script_test name)
  if(NOT POLYRULES_TESTS)
    return()
  endif()
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/.venv/bin/python ${ARGN}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment POLYRULES_BUILD=${PROJECT_BINARY_DIR} POLYRULES_SANITIZERS=${POLYRULES_SANITIZERS}
                  PYTHONPATH=${PROJECT_SOURCE_DIR}/server/cli/tests)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endfunction()
