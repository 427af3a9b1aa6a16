polyrules_sources(sources .)
polyrules_sources(tests . TESTS)
set(deps polyrules_platform polyrules_heap_meter absl::statusor absl::str_format Threads::Threads)
polyrules_library(polyrules_pool SOURCES ${sources} DEPS ${deps})
polyrules_test(pool_test SOURCES ${tests} DEPS polyrules_pool)

# ThreadSanitizer can't be used on the whole server, because gRPC isn't built for it.
if(POLYRULES_TESTS AND NOT POLYRULES_SANITIZERS)
  polyrules_test(pool_tsan_test SOURCES pool_test.cc ${sources} DEPS ${deps})
  target_compile_options(pool_tsan_test PRIVATE -fsanitize=thread -g1)
  target_link_options(pool_tsan_test PRIVATE -fsanitize=thread)
endif()
