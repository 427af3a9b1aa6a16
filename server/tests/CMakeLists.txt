# Tests of the running server, from outside.
file(GLOB tests CONFIGURE_DEPENDS *_test.py)
foreach(test IN LISTS tests)
  cmake_path(GET test STEM name)
  polyrules_script_test(server_${name} ${test})
  set_property(TEST server_${name} APPEND PROPERTY ENVIRONMENT GRPC_ENABLE_FORK_SUPPORT=0)
endforeach()
