polyrules_library(
  polyrules_state
  SOURCES hero.cc monster.cc world.cc
  DEPS polyrules_catalog)
