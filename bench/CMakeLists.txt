find_package(benchmark CONFIG REQUIRED)
add_executable(polyrules_bench bodies.cc main.cc measure.cc odds.cc piles.cc)
target_link_libraries(polyrules_bench PRIVATE polyrules_testing benchmark::benchmark)
