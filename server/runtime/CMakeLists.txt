add_subdirectory(protocols)

# Debian's CMake package for it would also ask for curl, which only pushing needs.
find_library(PROMETHEUS_CORE prometheus-cpp-core REQUIRED)
find_library(PROMETHEUS_PULL prometheus-cpp-pull REQUIRED)
polyrules_library(
  polyrules_runtime
  FOLDERS .
  DEPS polyrules_methods polyrules_pool polyrules_security polyrules_error_messages absl::time
       ${PROMETHEUS_PULL} ${PROMETHEUS_CORE})
