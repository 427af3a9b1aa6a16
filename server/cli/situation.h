#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/limits.h"

namespace polyrules::cli {

// What a player asks advice about, as the arguments give it.
struct Situation {
  std::string file;  // May be empty.
  // These override the file.
  std::string ruleset;
  std::string role;
  std::string race;
  std::string alignment;
  std::optional<int> level;
  std::optional<int> hp;
};

// A file in JSON goes into `scenario`, and any other into `inventory`. An error names the file.
absl::Status ReadSituation(const Situation& situation, const api::Limits& limits,
                           v1::Scenario& scenario, std::string& inventory);

}  // namespace polyrules::cli
