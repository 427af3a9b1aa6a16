#pragma once

#include <algorithm>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"

namespace polyrules::fuzz {

// A refusal must have a documented code, and be fit to print.
inline absl::Status CheckRefusal(const absl::Status& status) {
  // gRPC loses the code of a longer status.
  constexpr size_t kLongestError = 7000;
  const bool documented = status.ok() || absl::IsInvalidArgument(status) ||
                          absl::IsResourceExhausted(status) || absl::IsFailedPrecondition(status);
  if (documented && status.message().size() <= kLongestError &&
      std::ranges::all_of(status.message(), absl::ascii_isprint)) {
    return absl::OkStatus();
  }
  return absl::InternalError("a bad refusal: " + status.ToString());
}

}  // namespace polyrules::fuzz
