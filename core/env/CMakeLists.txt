polyrules_library(
  polyrules_env
  SOURCES batch.cc doppelganger.cc fighter.cc fodder.cc looks.cc pet_polymorph.cc polypile.cc
          polypile_planner.cc usual_values.cc
  DEPS polyrules_advice polyrules_plan polyrules_text absl::str_format)
