# Tests and benchmarks write scenarios as JSON, so this alone in core/ uses the layers above it.
polyrules_library(
  polyrules_testing
  SOURCES scenarios.cc statistics.cc
  DEPS polyrules_api)
