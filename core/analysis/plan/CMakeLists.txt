polyrules_library(
  polyrules_plan
  SOURCES all_layouts.cc greedy.cc holy_water.cc inventory.cc kinds.cc line.cc outlook.cc
          pile_falls.cc planner.cc rehearsal.cc search.cc stack_values.cc wishes.cc
  DEPS polyrules_analysis absl::flat_hash_map absl::flat_hash_set absl::node_hash_map)

polyrules_test(plan_test SOURCES brute_force_test.cc contest_test.cc DEPS polyrules_testing)
if(POLYRULES_TESTS)
  # The brute force does its own work.
  set_source_files_properties(brute_force_test.cc PROPERTIES COMPILE_OPTIONS -O2)
endif()
