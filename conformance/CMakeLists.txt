find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# Checks each engine, and the exact odds, against the observed cases of each ruleset.
file(GLOB rulesets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/observed observed/*)
foreach(ruleset ${rulesets})
  foreach(engine scalar batch)
    add_test(NAME conformance_${ruleset}_${engine}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_engine.py
                     $<TARGET_FILE:polyrules> ${engine} ${ruleset})
    set_tests_properties(conformance_${ruleset}_${engine} PROPERTIES LABELS conformance)
  endforeach()
  add_test(NAME conformance_${ruleset}_odds
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_odds.py
                   $<TARGET_FILE:polyrules> ${ruleset})
  set_tests_properties(conformance_${ruleset}_odds PROPERTIES LABELS conformance)
endforeach()
