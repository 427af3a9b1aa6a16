polyrules_library(
  polyrules_chance
  SOURCES dice.cc enumerator.cc philox.cc
  DEPS absl::function_ref hwy::hwy)
polyrules_test(chance_test SOURCES chance_test.cc DEPS polyrules_chance)
