#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace polyrules {

bool HasTerminalCodes(std::string_view text);

// What a terminal shows for some raw output, as lines of plain text. Output that only runs down
// the page keeps its lines. Output that moves about the screen gives the pages of the last menu
// that it drew, and then the screen as it ends. More than `most_lines` lines or erasures are
// RESOURCE_EXHAUSTED.
absl::StatusOr<std::string> DrawnText(std::string_view output, size_t most_lines);

}  // namespace polyrules
