#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/text/inventory.h"
#include "server/api/call.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

struct PastedLine {
  uint32_t number = 0;  // From 1.
  std::string_view text;
  std::optional<ItemLine> item;  // Nothing for a heading, a message or a status line.
};

// The lines that aren't blank, of UTF-8 text with any line ends, which is the field `at`. An error
// names the line. `role` may be null.
absl::StatusOr<std::vector<PastedLine>> ReadPaste(std::string_view text, const Path& at,
                                                  const Ruleset& ruleset, const Role* role,
                                                  const Call& call);

}  // namespace polyrules::api
