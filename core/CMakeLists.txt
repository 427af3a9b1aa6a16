polyrules_library(polyrules_chance FOLDERS chance DEPS absl::function_ref absl::inlined_vector hwy::hwy)
add_subdirectory(catalog)
polyrules_library(polyrules_state FOLDERS state DEPS polyrules_catalog)
polyrules_library(
  polyrules_invariants
  FOLDERS invariants
  DEPS polyrules_state absl::status absl::str_format
  OPTIONS ${POLYRULES_UNTRACED})
polyrules_library(
  polyrules_text
  FOLDERS text text/screen
  DEPS polyrules_state absl::statusor PkgConfig::libre2 PkgConfig::libvterm)
polyrules_library(
  polyrules_rules
  FOLDERS rules rules/hero rules/item rules/melee rules/monster
  DEPS polyrules_chance polyrules_text absl::inlined_vector
  OPTIONS $<$<CONFIG:Release>:-O3>)
polyrules_library(
  polyrules_analysis
  FOLDERS analysis analysis/odds analysis/advice analysis/plan
  DEPS polyrules_rules absl::flat_hash_map absl::flat_hash_set absl::node_hash_map absl::statusor
       Threads::Threads)
# The batch engine's plain loops over lanes, and the convolutions, are written to be vectorised.
polyrules_library(
  polyrules_batch
  FOLDERS analysis/batch
  DEPS polyrules_analysis
  OPTIONS $<$<CONFIG:Release>:-O3>)
target_link_libraries(polyrules_analysis PRIVATE polyrules_batch)
set_source_files_properties(analysis/odds/distribution.cc PROPERTIES COMPILE_OPTIONS
                                                                     $<$<CONFIG:Release>:-O3>)
polyrules_library(
  polyrules_env
  FOLDERS env env/piling env/stash
  DEPS polyrules_analysis
  OPTIONS $<$<CONFIG:Release>:-O3>)

# Highway has each of these include itself, once for each instruction set.
set_source_files_properties(chance/philox.cc analysis/batch/kernels.cc analysis/batch/lane_counter.cc
                            env/arrays.cc env/polypile_view.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

polyrules_test(chance_test FOLDERS chance DEPS polyrules_chance)
polyrules_test(catalog_test FOLDERS catalog DEPS polyrules_catalog)
polyrules_test(invariants_test FOLDERS invariants DEPS polyrules_invariants)
polyrules_test(text_test FOLDERS text text/screen DEPS polyrules_text)
polyrules_test(rules_test FOLDERS rules rules/hero rules/item rules/melee rules/monster
               DEPS polyrules_testing)
polyrules_test(analysis_test SOURCES analysis/histogram_test.cc analysis/intervals_test.cc
               analysis/simulate_test.cc
               DEPS polyrules_testing)
polyrules_test(batch_test FOLDERS analysis/batch DEPS polyrules_testing)
# It replaces operator new, so it has a program to itself.
polyrules_test(allocation_test SOURCES analysis/allocation_test.cc DEPS polyrules_testing)
polyrules_test(odds_test FOLDERS analysis/odds DEPS polyrules_testing)
polyrules_test(advice_test FOLDERS analysis/advice DEPS polyrules_testing)
polyrules_test(plan_test FOLDERS analysis/plan DEPS polyrules_testing)
# Brute force spends its time in the test itself.
set_source_files_properties(analysis/advice/pet_policy_test.cc analysis/plan/brute_force_test.cc
                            PROPERTIES COMPILE_OPTIONS -O2)
polyrules_script_test(spoilers_test core/rules/spoilers_test.py)
