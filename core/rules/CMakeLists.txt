file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
set(tests ${sources})
list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
list(FILTER tests INCLUDE REGEX "_test\\.cc$")

polyrules_library(
  polyrules_rules
  SOURCES ${sources}
  DEPS polyrules_chance polyrules_text absl::inlined_vector)
# Compiled as one unit, the small functions that every stack passes through inline into one another.
file(GLOB stack_rules item/attributes.cc item/beam.cc item/degrade.cc item/stack.cc item/transform.cc)
set_source_files_properties(${stack_rules} PROPERTIES UNITY_GROUP stack)
set_target_properties(polyrules_rules PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

polyrules_test(rules_test SOURCES ${tests} DEPS polyrules_testing polyrules_fuzz_targets)

if(POLYRULES_TESTS)
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  add_test(NAME spoilers_test COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/spoilers_test.py)
endif()
