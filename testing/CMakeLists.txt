polyrules_library(
  polyrules_testing
  FOLDERS .
  DEPS polyrules_api polyrules_invariants
  OPTIONS -O1 ${POLYRULES_UNTRACED})
set_target_properties(polyrules_testing PROPERTIES EXCLUDE_FROM_ALL ON)
