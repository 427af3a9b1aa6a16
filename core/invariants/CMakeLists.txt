set(sources
    armor.cc
    fresh_form.cc
    hero_state.cc
    hero_step.cc
    invariants.cc
    inventory.cc
    items.cc
    monsters.cc
    told_hero.cc)
polyrules_library(
  polyrules_invariants
  SOURCES ${sources}
  DEPS polyrules_state absl::status absl::str_format)
polyrules_test(invariants_test SOURCES invariants_test.cc DEPS polyrules_invariants)

if(POLYRULES_FUZZ)
  # Only the product's own branches should guide a fuzzer.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()
