find_package(benchmark CONFIG REQUIRED)
add_executable(polyrules_bench advisers.cc bodies.cc main.cc measure.cc odds.cc pastes.cc piles.cc
                               plans.cc twins.cc)
target_compile_definitions(polyrules_bench PRIVATE POLYRULES_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(polyrules_bench PRIVATE polyrules_testing benchmark::benchmark)
polyrules_unite(polyrules_bench)

add_executable(polyrules_contest contest.cc)
target_link_libraries(polyrules_contest PRIVATE polyrules_testing)

if(POLYRULES_SERVER)
  add_subdirectory(load)
endif()
