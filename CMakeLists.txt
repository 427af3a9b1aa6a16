cmake_minimum_required(VERSION 3.25)
project(
  polyrules
  VERSION 0.1.0
  DESCRIPTION "Rules server for polymorph in NetHack and its variants"
  LANGUAGES C CXX)

option(POLYRULES_SERVER "Build the gRPC server and the command line" ON)
option(POLYRULES_TESTS "Build the tests" ON)
option(POLYRULES_BENCHMARKS "Build the benchmarks" ON)
option(POLYRULES_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
set(POLYRULES_SANITIZERS "" CACHE STRING "Value of -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# The same libraries go into the Python module. Hidden symbols keep that free of cost, and keep them
# from meeting those of other modules.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(Protobuf REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
if(POLYRULES_SERVER)
  find_package(gRPC CONFIG REQUIRED)
  find_package(CLI11 CONFIG REQUIRED)
endif()
if(POLYRULES_TESTS)
  find_package(GTest CONFIG REQUIRED)
  enable_testing()
endif()

include(cmake/Targets.cmake)

add_subdirectory(proto)
add_subdirectory(core)
add_subdirectory(server)
if(POLYRULES_TESTS OR POLYRULES_FUZZ)
  add_subdirectory(fuzz)
endif()
if(POLYRULES_SERVER)
  if(POLYRULES_TESTS)
    add_subdirectory(conformance)
  endif()
  include(cmake/Packaging.cmake)
endif()
if(POLYRULES_BENCHMARKS)
  add_subdirectory(bench)
endif()
