#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/api/limits.h"

namespace polyrules::cli {

// An error, with the file's name put before it.
absl::Status InFile(const std::string& path, const absl::Status& status);

// A file's text, or standard input for "-". An error names the file.
absl::StatusOr<std::string> ReadText(const std::string& path, const api::Limits& limits);

// Likewise.
absl::Status ReadScenarioFile(const std::string& path, const api::Limits& limits,
                              v1::Scenario& scenario);

// Writes what has been rendered to standard output. A full disk is an error.
absl::Status Print(std::string_view text);

// Writes one line to standard error, with control characters escaped.
void PrintError(std::string_view message);

}  // namespace polyrules::cli
