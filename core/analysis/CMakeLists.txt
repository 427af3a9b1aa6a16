polyrules_library(
  polyrules_analysis
  SOURCES batch/alias.cc batch/batch_runner.cc batch/counter.cc batch/kernels.cc
          batch/outcome_tables.cc batch/pile_lanes.cc goal.cc guess.cc histogram.cc intervals.cc
          odds/details.cc odds/distribution.cc odds/odds.cc odds/one_stack.cc odds/one_zap.cc
          odds/pile_fold.cc odds/square.cc odds/timers.cc odds/whole_world.cc sampler.cc spelling.cc
          simulate.cc tally.cc
  DEPS polyrules_rules absl::statusor Threads::Threads)
# Their plain loops over lanes are written to be vectorised.
set_source_files_properties(batch/batch_runner.cc batch/counter.cc batch/pile_lanes.cc
                            odds/distribution.cc PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

add_subdirectory(advice)
add_subdirectory(plan)

polyrules_test(analysis_test SOURCES simulate_test.cc DEPS polyrules_testing)
# It replaces operator new, so it has a program to itself.
polyrules_test(allocation_test SOURCES allocation_test.cc DEPS polyrules_testing)
polyrules_test(odds_test SOURCES odds/odds_test.cc DEPS polyrules_testing polyrules_fuzz_targets)
