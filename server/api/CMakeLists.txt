polyrules_library(
  polyrules_api
  SOURCES apply.cc
          catalog.cc
          checker.cc
          contents.cc
          goal_text.cc
          odds.cc
          parse.cc
          provenance.cc
          read_actions.cc
          read_hero.cc
          read_inventory.cc
          read_item.cc
          read_monster.cc
          read_partial_item.cc
          read_question.cc
          read_scenario.cc
          read_stack.cc
          read_unknowns.cc
          simulate.cc
          usage.cc
          wire.cc
          write_event.cc
          write_state.cc
  DEPS polyrules_analysis polyrules_json polyrules_messages absl::flat_hash_set absl::random_random
       absl::statusor absl::str_format)
set_source_files_properties(provenance.cc PROPERTIES COMPILE_DEFINITIONS
                                                POLYRULES_VERSION="${PROJECT_VERSION}")

add_subdirectory(advice)
add_subdirectory(plan)
add_subdirectory(session)
add_subdirectory(env)
polyrules_library(
  polyrules_methods
  SOURCES methods.cc
  DEPS polyrules_advice_api polyrules_plan_api polyrules_session)

polyrules_library(polyrules_round_trip SOURCES round_trip.cc DEPS polyrules_api)
polyrules_test(
  api_test
  SOURCES odds_test.cc read_scenario_test.cc rules_test.cc write_event_test.cc
  DEPS polyrules_round_trip)
polyrules_test(
  partial_knowledge_test
  SOURCES parse_test.cc read_unknowns_test.cc
  DEPS polyrules_round_trip)
