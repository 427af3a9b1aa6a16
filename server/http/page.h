#pragma once

#include <optional>
#include <string_view>

#include "server/http/message.h"

namespace polyrules::http {

// One of the page's files, if the path names one.
std::optional<Response> PageResponse(std::string_view path);

}  // namespace polyrules::http
