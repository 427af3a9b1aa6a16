# The Python package. pip builds it with its own Python and installs it. Any other build uses the
# .venv that scripts/test makes, and completes python/polyrules in place.

if(SKBUILD)
  set(package_parent ${CMAKE_CURRENT_BINARY_DIR})
else()
  set(package_parent ${CMAKE_CURRENT_SOURCE_DIR})
  set(Python_EXECUTABLE ${PROJECT_SOURCE_DIR}/.venv/bin/python)
endif()

if(POLYRULES_TESTS)
  file(GLOB tests CONFIGURE_DEPENDS tests/*_test.py)
  foreach(test IN LISTS tests)
    cmake_path(GET test STEM name)
    add_test(NAME python_${name} COMMAND ${Python_EXECUTABLE} -m pytest ${test}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(python_${name} PROPERTIES ENVIRONMENT POLYRULES_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endif()

execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT nanobind_ROOT AND NOT SKBUILD)
  message(STATUS "The Python module is left out until scripts/test has made .venv")
  return()
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB schema CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/polyrules/v1/*.proto)
set(messages ${package_parent}/polyrules/v1)
set(generated ${messages}/__init__.py)
foreach(file IN LISTS schema)
  cmake_path(GET file STEM name)
  list(APPEND generated ${messages}/${name}_pb2.py ${messages}/${name}_pb2.pyi)
endforeach()
add_custom_command(
  OUTPUT ${generated}
  COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR}/proto --python_out=${package_parent}
          --pyi_out=${package_parent} ${schema}
  COMMAND ${CMAKE_COMMAND} -E touch ${messages}/__init__.py
  DEPENDS ${schema}
  COMMENT "Generating polyrules.v1")
add_custom_target(polyrules_python_messages DEPENDS ${generated})

nanobind_add_module(
  _core NOMINSIZE PROTECT_STACK NB_SUPPRESS_WARNINGS NB_DOMAIN polyrules
  bindings/arrays.cc
  bindings/calls.cc
  bindings/environments.cc
  bindings/errors.cc
  bindings/fork.cc
  bindings/gate.cc
  bindings/gil.cc
  bindings/link.cc
  bindings/local.cc
  bindings/messages.cc
  bindings/module.cc
  bindings/patience.cc
  bindings/remote.cc
  bindings/remote_environments.cc
  bindings/stream.cc)
target_link_libraries(_core PRIVATE polyrules_client polyrules_env_api absl::cleanup ${CMAKE_DL_LIBS})
set_source_files_properties(bindings/module.cc PROPERTIES COMPILE_DEFINITIONS
                                                          POLYRULES_VERSION="${PROJECT_VERSION}")
# Its plain loops are written to be vectorised.
set_source_files_properties(bindings/arrays.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package_parent}/polyrules)
add_dependencies(_core polyrules_python_messages)

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION polyrules)
  install(FILES ${generated} DESTINATION polyrules/v1)
endif()
