find_package(Boost 1.81 CONFIG REQUIRED)

# The page's files, as arrays of bytes.
file(GLOB_RECURSE page RELATIVE ${PROJECT_SOURCE_DIR}/web CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*)
list(FILTER page EXCLUDE REGEX "^tests/")
list(TRANSFORM page PREPEND ${PROJECT_SOURCE_DIR}/web/ OUTPUT_VARIABLE page_paths)
add_custom_command(
  OUTPUT page_files.cc
  COMMAND ${CMAKE_COMMAND} "-DFOLDER=${PROJECT_SOURCE_DIR}/web" "-DFILES=${page}"
          -DOUTPUT=page_files.cc -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS ${page_paths} embed_page.cmake
  VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page_files.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

polyrules_library(
  polyrules_http
  FOLDERS .
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/page_files.cc
  DEPS polyrules_runtime Boost::headers OpenSSL::SSL)
polyrules_test(http_test FOLDERS . DEPS polyrules_http)
