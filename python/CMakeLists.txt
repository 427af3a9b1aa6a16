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
    set(only "")
    # These need PyTorch, Ray or Minari.
    if(name MATCHES "^(env_minari|env_reference|env_sb3|import_order|ray)_")
      set(only CONFIGURATIONS training)
    endif()
    polyrules_script_test(python_${name} -m pytest ${test} ${only})
    # .venv has the newest Ray, and scripts/setup.sh puts the oldest beside it.
    if(name MATCHES "^ray_")
      polyrules_script_test(python_${name}_oldest -m pytest ${test} ${only})
      set_property(TEST python_${name}_oldest PROPERTY ENVIRONMENT_MODIFICATION
                   PYTHONPATH=path_list_prepend:${PROJECT_SOURCE_DIR}/.venv/oldest-ray
                   POLYRULES_OLDEST_RAY=set:1)
    endif()
  endforeach()
  # The longest start first.
  set_tests_properties(python_import_order_test python_nle_agreement_test PROPERTIES COST 100)
endif()

execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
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

polyrules_sources(bindings bindings)
nanobind_add_module(_core NOMINSIZE PROTECT_STACK NB_SUPPRESS_WARNINGS NB_DOMAIN polyrules
                    ${bindings})
target_link_libraries(_core PRIVATE polyrules_methods polyrules_security absl::cleanup)
# The messages are visible for the C++ library's sake.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
polyrules_unite(_core)
# Its plain loops are written to be vectorised.
set_source_files_properties(bindings/array_codec.cc PROPERTIES COMPILE_OPTIONS
                                                               $<$<CONFIG:Release>:-O3>)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package_parent}/polyrules)
add_dependencies(_core polyrules_python_messages)

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION polyrules)
  install(FILES ${generated} DESTINATION polyrules/v1)
endif()
