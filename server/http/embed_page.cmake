# Writes OUTPUT, which defines PageFiles() as the FILES of FOLDER.

set(entries "")
foreach(file IN LISTS FILES)
  file(READ ${FOLDER}/${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "    {\"/${file}\", \"${bytes}\"sv},\n")
endforeach()
file(
  WRITE ${OUTPUT}
  "#include \"server/http/page_files.h\"

std::span<const polyrules::http::PageFile> polyrules::http::PageFiles() {
  using namespace std::string_view_literals;
  static constexpr PageFile kFiles[] = {
${entries}  };
  return kFiles;
}
")
