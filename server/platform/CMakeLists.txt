polyrules_library(polyrules_platform SOURCES machine.cc platform.cc sockets.cc DEPS absl::strings)
polyrules_test(platform_test SOURCES machine_test.cc DEPS polyrules_platform)

# Each of these replaces functions of the system's, so only a server links them.
if(POLYRULES_SERVER)
  polyrules_library(polyrules_heap_meter SOURCES heap_meter.cc)
  polyrules_library(polyrules_lingering_close SOURCES lingering_close.cc DEPS polyrules_platform)
endif()
