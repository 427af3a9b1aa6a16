polyrules_sources(sources .)
add_executable(polyrules_load ${sources})
target_link_libraries(polyrules_load PRIVATE polyrules_grpc CLI11::CLI11)
polyrules_unite(polyrules_load)

polyrules_script_test(load_test bench/load/load_test.py)
