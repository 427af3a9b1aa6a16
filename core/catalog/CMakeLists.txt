file(GLOB folders CONFIGURE_DEPENDS tables/*)
set(lookups "")
foreach(folder ${folders})
  get_filename_component(name ${folder} NAME)
  string(APPEND lookups "  if (folder == \"${name}\") return {\n")
  foreach(table objects artifacts species roles races artifact-properties armor abilities weapons)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${table}.tsv)
    file(READ ${folder}/${table}.tsv text)
    string(APPEND lookups "R\"tsv(${text})tsv\"sv,\n")
  endforeach()
  string(APPEND lookups "  };\n")
endforeach()
configure_file(compiled_tables.cc.in compiled_tables.cc @ONLY)

polyrules_library(
  polyrules_catalog
  FOLDERS . games
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/compiled_tables.cc
  DEPS polyrules_chance absl::flat_hash_map absl::str_format absl::strings ICU::uc)

# Each runs once, and they name their helpers alike.
polyrules_sources(games games)
set_source_files_properties(${games} PROPERTIES COMPILE_OPTIONS -O0)

if(POLYRULES_FUZZ)
  # Tracing the search for near names would take nearly all of a fuzzer's time.
  set_source_files_properties(names.cc PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()
