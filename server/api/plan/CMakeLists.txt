polyrules_library(
  polyrules_plan_api
  SOURCES plan.cc read_plan.cc read_want.cc write_layout.cc
  DEPS polyrules_api polyrules_plan)
polyrules_test(plan_api_test SOURCES plan_test.cc DEPS polyrules_plan_api)
