polyrules_library(
  polyrules_advice
  SOURCES equipment_fate.cc figure.cc forms.cc pet_chain.cc pet_policy.cc risk.cc
  DEPS polyrules_analysis absl::flat_hash_map absl::str_format)
polyrules_test(advice_test SOURCES pet_policy_test.cc DEPS polyrules_advice polyrules_testing)
# Brute force spends its time in the test itself.
set_source_files_properties(pet_policy_test.cc PROPERTIES COMPILE_OPTIONS -O2)
