polyrules_sources(sources .)
add_executable(polyrules ${sources})
target_link_libraries(polyrules PRIVATE polyrules_server absl::cleanup absl::time CLI11::CLI11)
# This is optimised like the rest. The linker keeps the first copy of a template that it meets, and
# unoptimised ones from here would slow every call.
polyrules_unite(polyrules)

file(GLOB tests CONFIGURE_DEPENDS tests/*_test.py)
foreach(test IN LISTS tests)
  cmake_path(GET test STEM name)
  polyrules_script_test(${name} ${test})
endforeach()
