find_package(Iconv REQUIRED)
polyrules_library(
  polyrules_json
  SOURCES api/encoding.cc api/json_names.cc api/json_number.cc api/json_reader.cc
          api/json_scalar.cc api/json_writer.cc
  DEPS polyrules_catalog polyrules_messages absl::int128 absl::statusor
       absl::str_format absl::strings nlohmann_json::nlohmann_json Iconv::Iconv)
polyrules_test(json_test SOURCES api/json_test.cc DEPS polyrules_json)

add_subdirectory(api)
if(POLYRULES_SERVER OR POLYRULES_PYTHON)
  add_subdirectory(grpc)
endif()
if(POLYRULES_SERVER)
  add_subdirectory(pool)
  add_subdirectory(cli)
  if(POLYRULES_TESTS)
    add_subdirectory(tests)
  endif()
endif()
