# libpolyrules, which bots link. It is made of the same static libraries as the program.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(Rpcs.cmake)

get_target_property(schema polyrules_messages SOURCES)
list(FILTER schema INCLUDE REGEX "\\.proto$")
list(TRANSFORM schema REPLACE "proto$" pb.h OUTPUT_VARIABLE message_headers)
list(TRANSFORM message_headers PREPEND ${PROJECT_BINARY_DIR}/proto/)
list(TRANSFORM schema PREPEND ${PROJECT_SOURCE_DIR}/proto/)
polyrules_write_rpcs(include/polyrules/rpcs.h ${schema})

# A process can register a schema only once, so a bot uses the library's messages. Without the
# option, GCC would stop inlining them.
set_target_properties(polyrules_messages PROPERTIES CXX_VISIBILITY_PRESET default)
target_compile_options(polyrules_messages PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

polyrules_sources(sources .)
add_library(polyrules_cpp SHARED ${sources} $<TARGET_OBJECTS:polyrules_messages>)
add_library(polyrules::polyrules ALIAS polyrules_cpp)
polyrules_unite(polyrules_cpp cpp)
target_compile_features(polyrules_cpp PUBLIC cxx_std_20)
target_include_directories(
  polyrules_cpp PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                       $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
target_include_directories(polyrules_cpp SYSTEM PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/proto>)
target_link_libraries(
  polyrules_cpp
  PUBLIC absl::function_ref absl::status absl::statusor protobuf::libprotobuf
  PRIVATE polyrules_methods)
target_link_options(polyrules_cpp PRIVATE LINKER:--as-needed
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(
  polyrules_cpp
  PROPERTIES OUTPUT_NAME polyrules
             EXPORT_NAME polyrules
             VERSION ${PROJECT_VERSION}
             # A new field changes the size of its message, so each minor release has its own ABI.
             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
             LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map
             INSTALL_RPATH_USE_LINK_PATH ON)

polyrules_test(cpp_test FOLDERS . DEPS polyrules::polyrules)
if(POLYRULES_TESTS)
  # For the linter. package_test builds it as a bot's author would.
  add_executable(cpp_bot EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/cpp-bot/bot.cc)
  target_link_libraries(cpp_bot PRIVATE polyrules::polyrules)
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/polyrules)
install(TARGETS polyrules_cpp EXPORT polyrulesTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/polyrules/polyrules.h ${CMAKE_CURRENT_BINARY_DIR}/include/polyrules/rpcs.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/polyrules)
install(FILES ${message_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/polyrules/v1)
install(EXPORT polyrulesTargets NAMESPACE polyrules:: DESTINATION ${package})
write_basic_package_version_file(polyrulesConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES polyrulesConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/polyrulesConfigVersion.cmake
        DESTINATION ${package})
