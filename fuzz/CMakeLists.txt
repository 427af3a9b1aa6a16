polyrules_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/entry\\.cc$")
polyrules_library(
  polyrules_fuzz_targets
  SOURCES ${sources}
  DEPS polyrules_testing polyrules_methods
  OPTIONS -O1 ${POLYRULES_UNTRACED})
polyrules_test(fuzz_test FOLDERS . DEPS polyrules_fuzz_targets)

if(NOT POLYRULES_FUZZ)
  # So that the linter sees it.
  add_library(polyrules_fuzz_entry OBJECT EXCLUDE_FROM_ALL entry.cc)
  target_link_libraries(polyrules_fuzz_entry PRIVATE polyrules_fuzz_targets)
  target_compile_definitions(polyrules_fuzz_entry PRIVATE POLYRULES_FUZZ_TARGET=FuzzRequest
                                                          POLYRULES_FUZZ_MUTATOR=MutateRequest)
  return()
endif()

# fuzzer(NAME TARGET [SOURCE...])
# The linker takes what such sources define in place of a library's.
function(fuzzer name target)
  add_executable(${name} EXCLUDE_FROM_ALL entry.cc ${ARGN})
  target_compile_definitions(${name} PRIVATE POLYRULES_FUZZ_TARGET=Fuzz${target})
  if(target MATCHES "Request|Json")
    target_compile_definitions(${name} PRIVATE POLYRULES_FUZZ_MUTATOR=Mutate${target})
  endif()
  target_link_libraries(${name} PRIVATE polyrules_fuzz_targets)
  target_compile_options(${name} PRIVATE ${POLYRULES_TRACED})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endfunction()

fuzzer(fuzz_request Request)
fuzzer(fuzz_json Json)
fuzzer(fuzz_http Http)
fuzzer(fuzz_world World)
fuzzer(fuzz_inventory Inventory)
fuzzer(fuzz_screen Screen)
fuzzer(fuzz_plan Plan)
fuzzer(fuzz_advice Advice)
fuzzer(fuzz_session Session)
fuzzer(fuzz_environment Environment)
add_custom_target(fuzzers ALL DEPENDS fuzz_request fuzz_json fuzz_http fuzz_world fuzz_inventory
                                      fuzz_screen fuzz_plan fuzz_advice fuzz_session fuzz_environment)

file(GLOB_RECURSE rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/rules/*.cc)
list(FILTER rules EXCLUDE REGEX "_test\\.cc$")
fuzzer(fuzz_coverage World ${rules})
target_compile_options(fuzz_coverage PRIVATE -O0 -fprofile-instr-generate -fcoverage-mapping)
target_link_options(fuzz_coverage PRIVATE -fprofile-instr-generate)

# The rules file by file, so that one can be swapped for another.
add_library(polyrules_rule_files OBJECT EXCLUDE_FROM_ALL ${rules})
target_link_libraries(polyrules_rule_files PRIVATE polyrules_rules)
target_compile_options(polyrules_rule_files PRIVATE ${POLYRULES_TRACED})

# planted_fault(NAME FILE TARGET...): fuzzers with a copy of FILE that faults/NAME.sed has spoilt.
function(planted_fault name file)
  set(original ${PROJECT_SOURCE_DIR}/${file})
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/faults/${name}.sed)
  add_custom_command(
    OUTPUT ${name}.cc
    COMMAND sed -f ${script} ${original} > ${name}.cc
    COMMAND sh -c "! cmp -s '${original}' ${name}.cc || ! echo '${name}.sed changes nothing'"
    DEPENDS ${original} ${script}
    VERBATIM)
  foreach(target ${ARGN})
    string(TOLOWER fault_${name}_${target} program)
    fuzzer(${program} ${target} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cc
           $<FILTER:$<TARGET_OBJECTS:polyrules_rule_files>,EXCLUDE,${file}>)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/faults)
    add_dependencies(planted_faults ${program})
  endforeach()
endfunction()

add_custom_target(planted_faults)
planted_fault(item core/rules/item/transform.cc Request Json World)
planted_fault(artifact core/rules/hero/artifact.cc World)
planted_fault(duration core/rules/hero/form.cc World)
planted_fault(floor core/rules/hero/new_self.cc World)
planted_fault(form core/rules/hero/polymorph.cc World)
