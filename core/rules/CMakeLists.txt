file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
set(tests ${sources})
list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
list(FILTER tests INCLUDE REGEX "_test\\.cc$")

polyrules_library(
  polyrules_rules
  SOURCES ${sources}
  DEPS polyrules_chance polyrules_text absl::inlined_vector)
