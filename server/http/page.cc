#include "server/http/page.h"

#include <algorithm>

#include "server/http/page_files.h"

namespace polyrules::http {
namespace {

// Trusted Types with no policy leave the page no way to turn a string into markup.
constexpr char kContentSecurityPolicy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

const char* MediaTypeOf(std::string_view path) {
  if (path.ends_with(".html")) return "text/html; charset=utf-8";
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".svg")) return "image/svg+xml";
  return "text/plain; charset=utf-8";
}

}  // namespace

std::optional<Response> PageResponse(std::string_view path) {
  if (path == "/") path = "/index.html";
  const auto file = std::ranges::find(PageFiles(), path, &PageFile::path);
  if (file == PageFiles().end()) return std::nullopt;
  return Response{.headers = {{"Content-Type", MediaTypeOf(path)},
                              {"Content-Security-Policy", kContentSecurityPolicy},
                              {"Cross-Origin-Opener-Policy", "same-origin"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"Cache-Control", "no-cache"}},
                  .body = std::string(file->bytes)};
}

}  // namespace polyrules::http
