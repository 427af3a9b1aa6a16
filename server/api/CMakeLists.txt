polyrules_library(
  polyrules_api
  SOURCES catalog.cc
          checker.cc
          read_actions.cc
          read_hero.cc
          read_item.cc
          read_monster.cc
          read_scenario.cc
          rules.cc
          usage.cc
          write_event.cc
          write_state.cc
  DEPS polyrules_analysis polyrules_json polyrules_messages absl::flat_hash_set absl::random_random
       absl::statusor absl::str_format)
set_source_files_properties(rules.cc PROPERTIES COMPILE_DEFINITIONS
                                                POLYRULES_VERSION="${PROJECT_VERSION}")

polyrules_library(polyrules_round_trip SOURCES round_trip.cc DEPS polyrules_api)
polyrules_test(
  api_test
  SOURCES read_scenario_test.cc rules_test.cc write_event_test.cc
  DEPS polyrules_round_trip)
