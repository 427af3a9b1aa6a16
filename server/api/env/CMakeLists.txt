polyrules_library(
  polyrules_env_api
  SOURCES environments.cc read_task.cc saved_batch.cc
  DEPS polyrules_advice_api polyrules_env polyrules_session)
polyrules_test(env_test SOURCES environments_test.cc DEPS polyrules_env_api polyrules_testing)
