#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/limits.h"

namespace polyrules::api {

// Reads any file that stands for a scenario: one in JSON, the JSON that `parse` prints, or pasted
// text, which goes into the scenario's `text`.
absl::Status ReadScenarioFile(std::string_view bytes, v1::Scenario& out, const Limits& limits = {});

}  // namespace polyrules::api
