# Tests and benchmarks write scenarios as JSON, so this alone in core/ uses the layers above it.
polyrules_library(
  polyrules_testing
  SOURCES polypilers.cc sample_inventories.cc scenarios.cc statistics.cc
  DEPS polyrules_plan_api)
