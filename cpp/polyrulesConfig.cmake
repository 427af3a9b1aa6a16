# What find_package(polyrules) reads. It gives the target polyrules::polyrules.

include(CMakeFindDependencyMacro)
find_dependency(absl CONFIG)
# Later releases need their own package, which knows what they link; Debian 12's has none.
if(NOT TARGET protobuf::libprotobuf)
  find_package(Protobuf CONFIG QUIET)
endif()
if(NOT TARGET protobuf::libprotobuf)
  find_dependency(Protobuf)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/polyrulesTargets.cmake)
