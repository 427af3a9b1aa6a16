#pragma once

#include <span>
#include <string_view>

namespace polyrules::http {

struct PageFile {
  std::string_view path;  // Such as "/index.html".
  std::string_view bytes;
};

// The folder web/, compiled in.
std::span<const PageFile> PageFiles();

}  // namespace polyrules::http
