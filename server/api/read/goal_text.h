#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "core/catalog/ruleset.h"
#include "polyrules/v1/odds.pb.h"

namespace polyrules::api {

// Adds to `goal` the parts that `text` puts into words. The names in them are checked later.
absl::Status AddPartsInWords(const Ruleset& ruleset, std::string_view text, v1::Goal& goal);

}  // namespace polyrules::api
