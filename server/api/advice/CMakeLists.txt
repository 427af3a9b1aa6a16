polyrules_library(
  polyrules_advice_api
  SOURCES advisee.cc form_filter.cc forms.cc pet.cc risk.cc
  DEPS polyrules_advice polyrules_api)
