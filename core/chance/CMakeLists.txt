polyrules_library(
  polyrules_chance
  SOURCES dice.cc enumerator.cc philox.cc
  DEPS absl::function_ref hwy::hwy)
