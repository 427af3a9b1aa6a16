#pragma once

#include "absl/status/status.h"
#include "polyrules/polyrules.h"
#include "server/api/limits.h"

namespace polyrules::cpp {

absl::Status CheckRanges(const Limits& given);

api::Limits WithDefaults(const Limits& given);

}  // namespace polyrules::cpp
