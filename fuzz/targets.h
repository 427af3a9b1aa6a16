#pragma once

#include <string_view>

#include "absl/status/status.h"

// The fuzz targets. Each takes any bytes, and fails only on a fault of the project's own.
namespace polyrules::fuzz {

// One byte that picks an RPC, then its request in the wire format.
absl::Status FuzzRequest(std::string_view bytes);
// A scenario file.
absl::Status FuzzJson(std::string_view bytes);
// A line with an RPC's name and any of the words binary, gzip, deflate and accept; then an HTTP
// body. "gzip" says that it is compressed, and "deflate" compresses it.
absl::Status FuzzHttp(std::string_view bytes);
// Choices that build a valid world and its actions, and answer the dice.
absl::Status FuzzWorld(std::string_view bytes);
// One byte that picks a game, then an item's line.
absl::Status FuzzInventory(std::string_view bytes);

// The same, where a byte of 255 parts the text of one screen from the next.
absl::Status FuzzScreen(std::string_view bytes);

// Choices that build a request for a plan.
absl::Status FuzzPlan(std::string_view bytes);

// Choices that build a world, and a request to one of the advisers.
absl::Status FuzzAdvice(std::string_view bytes);

// Choices that build a sequence of session messages.
absl::Status FuzzSession(std::string_view bytes);

// Choices that build a sequence of environment messages.
absl::Status FuzzEnvironment(std::string_view bytes);

}  // namespace polyrules::fuzz
