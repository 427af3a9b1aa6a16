add_executable(conformance_driver driver.cc)
target_link_libraries(conformance_driver PRIVATE polyrules_report)
set_target_properties(conformance_driver PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                    ${PROJECT_BINARY_DIR}/tests)

# Each engine, and the exact odds, against the observed cases of each ruleset.
file(GLOB rulesets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/observed observed/*)
foreach(ruleset ${rulesets})
  foreach(method scalar batch odds)
    polyrules_script_test(conformance_${ruleset}_${method} conformance/check.py
                          $<TARGET_FILE:conformance_driver> ${method} ${ruleset} tidy)
  endforeach()
  set(check conformance/check.py $<TARGET_FILE:conformance_driver>)
  polyrules_script_test(conformance_${ruleset}_wild_scalar ${check} scalar ${ruleset} wild)
  polyrules_script_test(conformance_${ruleset}_wild_odds ${check} odds ${ruleset} wild --tenth)
endforeach()

# Forms in use were observed in two games only.
foreach(ruleset nethack-3.6 slashem)
  foreach(method scalar odds)
    polyrules_script_test(conformance_${ruleset}_use_${method} ${check} ${method} ${ruleset} use)
  endforeach()
endforeach()

# And the program itself, from outside, on some of them.
set(outside conformance/conform $<TARGET_FILE:polyrules>
            conformance/observed/nethack-3.6/cases.jsonl --only ^pile-)
polyrules_script_test(conformance_program_simulate ${outside})
polyrules_script_test(conformance_program_odds ${outside} --odds)

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES LABELS conformance)
