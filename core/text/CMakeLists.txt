polyrules_library(
  polyrules_text
  SOURCES answer.cc
  DEPS polyrules_state)
