add_subdirectory(platform)

configure_file(api/version.h.in ${PROJECT_BINARY_DIR}/generated/server/api/version.h)
polyrules_library(
  polyrules_api
  FOLDERS api api/json api/read api/write api/rpc
  DEPS polyrules_env polyrules_messages polyrules_platform absl::int128 absl::random_random ICU::uc
       nlohmann_json::nlohmann_json ZLIB::ZLIB $<TARGET_NAME_IF_EXISTS:absl::log_globals>)
polyrules_test(api_test FOLDERS api/json api/read api/write api/rpc DEPS polyrules_testing)

# It is never hot, and optimising it further would double its time in the build.
polyrules_library(polyrules_report FOLDERS report DEPS polyrules_api OPTIONS -Og)
polyrules_test(report_test FOLDERS report DEPS polyrules_report)

polyrules_library(polyrules_trainer FOLDERS trainer DEPS polyrules_report OPTIONS -Og)
polyrules_library(polyrules_methods FOLDERS methods DEPS polyrules_trainer)
polyrules_test(methods_test FOLDERS trainer methods DEPS polyrules_methods)

find_package(OpenSSL REQUIRED)
polyrules_library(polyrules_security FOLDERS security DEPS polyrules_api OpenSSL::Crypto)
polyrules_test(security_test FOLDERS security DEPS polyrules_security)

if(POLYRULES_SERVER)
  add_subdirectory(pool)
  add_subdirectory(runtime)
  add_subdirectory(grpc)
  add_subdirectory(http)
  polyrules_library(polyrules_server SOURCES server.cc DEPS polyrules_grpc polyrules_http)
  polyrules_test(server_test SOURCES server_test.cc DEPS polyrules_server)
  add_subdirectory(cli)
  if(POLYRULES_TESTS)
    add_subdirectory(tests)
  endif()
endif()
