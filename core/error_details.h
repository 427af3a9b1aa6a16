// What a program needs of a failure, so that it never has to read the text.

#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/cord.h"

namespace polyrules {

// Each is empty or zero where it doesn't apply.
struct ErrorDetails {
  std::string field;  // The path of the one at fault.
  std::string limit;  // The one that was met, as the text names it.
  // The request is sound, and may succeed after so long.
  std::chrono::milliseconds retry_delay{};
};

inline constexpr char kFieldPayload[] = "polyrules/field";
inline constexpr char kLimitPayload[] = "polyrules/limit";
inline constexpr char kRetryPayload[] = "polyrules/retry";

// Details that the status has already are kept. OK stays as it is.
inline absl::Status WithDetails(absl::Status status, const ErrorDetails& details) {
  const auto add = [&](const char* name, const std::string& value) {
    if (!value.empty() && !status.GetPayload(name)) status.SetPayload(name, absl::Cord(value));
  };
  add(kFieldPayload, details.field);
  add(kLimitPayload, details.limit);
  if (const auto delay = details.retry_delay.count(); delay > 0)
    add(kRetryPayload, std::to_string(delay));
  return status;
}

inline ErrorDetails DetailsOf(const absl::Status& status) {
  const auto read = [&](const char* name, const char* otherwise = "") {
    return std::string(status.GetPayload(name).value_or(absl::Cord(otherwise)));
  };
  return {read(kFieldPayload), read(kLimitPayload),
          std::chrono::milliseconds(std::stoll(read(kRetryPayload, "0")))};
}

// The text is "field: cause".
inline absl::Status FieldError(absl::StatusCode code, const std::string& field,
                               const std::string& cause) {
  return WithDetails({code, field.empty() ? cause : field + ": " + cause}, {.field = field});
}

inline absl::Status InvalidField(const std::string& field, const std::string& cause) {
  return FieldError(absl::StatusCode::kInvalidArgument, field, cause);
}

// The request is too large, and would be refused again.
inline absl::Status LimitError(std::string_view limit, const std::string& text) {
  return WithDetails(absl::ResourceExhaustedError(text), {.limit = std::string(limit)});
}

}  // namespace polyrules
