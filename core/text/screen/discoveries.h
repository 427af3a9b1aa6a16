#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text/inventory.h"

namespace polyrules {

// One line of the list of discoveries.
struct Discovery {
  ObjectId type{};  // None if it has only been seen, or called something.
  std::optional<ObjectClass> object_class;
  std::string appearance;  // As the tables spell it, if the line gives it in parentheses.
  std::string called;
};

// Reads "scroll of identify (KIRJE)", "ring called 300 (jade)", "bag called x" and so on.
std::optional<Discovery> ReadDiscovery(const Ruleset& ruleset, std::string_view text);

}  // namespace polyrules
