#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A change of bytes nearly always breaks a request before it reaches the rules. These change one
// field instead, and give nothing if the input isn't a scenario to begin with.
namespace polyrules::fuzz {

std::optional<std::string> MutateRequest(std::string_view bytes, uint32_t seed);
std::optional<std::string> MutateJson(std::string_view bytes, uint32_t seed);

}  // namespace polyrules::fuzz
