find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Checks each engine against the observed cases of a ruleset whose ids match a regular expression.
function(polyrules_conformance ruleset only)
  foreach(engine scalar batch)
    add_test(NAME conformance_${ruleset}_${engine}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_engine.py
                     $<TARGET_FILE:polyrules> ${engine} ${ruleset} --only "${only}")
    set_tests_properties(conformance_${ruleset}_${engine} PROPERTIES LABELS conformance)
  endforeach()
endfunction()

polyrules_conformance(nethack-3.6 "^(item|pile|dip)-")
