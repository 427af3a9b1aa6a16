#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace polyrules::api {

// Inflates a request. It stops soon after `most_bytes`, with RESOURCE_EXHAUSTED. After a failure
// `out` has as much as could be read.
absl::Status Gunzip(std::string_view bytes, uint64_t most_bytes, std::string& out);

std::string Gzip(std::string_view bytes);

}  // namespace polyrules::api
