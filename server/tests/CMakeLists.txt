# Tests of the running server, from outside. scripts/test makes the .venv that they run in.
set(environment
    POLYRULES_BUILD=${PROJECT_BINARY_DIR}
    POLYRULES_SANITIZERS=${POLYRULES_SANITIZERS}
    PYTHONPATH=${PROJECT_SOURCE_DIR}/server/cli/tests
    GRPC_ENABLE_FORK_SUPPORT=0)
foreach(name absent_clients bad_messages cancellation lifecycle limits monitoring remote_commands
             security snapshots)
  add_test(NAME server_${name}_test COMMAND ${PROJECT_SOURCE_DIR}/.venv/bin/python
                                            ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(server_${name}_test PROPERTIES ENVIRONMENT "${environment}")
endforeach()
