#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "polyrules/v1/inventory.pb.h"

namespace polyrules::report {

// Nothing for a field that the line doesn't settle.
using ParsedValue = std::variant<std::monostate, std::string, int64_t, bool>;

// Every field, under the name that the table, the CSV and the JSON give it.
std::vector<std::pair<const char*, ParsedValue>> FieldsOf(const v1::ParsedItem& item);

}  // namespace polyrules::report
