#pragma once

#include <string>

#include "absl/status/status.h"
#include "core/catalog/names.h"

namespace polyrules::fuzz {

// A refusal must have a documented code, and be fit to print.
inline absl::Status CheckRefusal(const absl::Status& status) {
  // gRPC loses the code of a longer status.
  constexpr size_t kLongestError = 7000;
  const bool documented = status.ok() || absl::IsInvalidArgument(status) ||
                          absl::IsResourceExhausted(status) || absl::IsFailedPrecondition(status);
  if (documented && status.message().size() <= kLongestError &&
      Printable(std::string(status.message())) == status.message()) {
    return absl::OkStatus();
  }
  return absl::InternalError("a bad refusal: " + status.ToString());
}

}  // namespace polyrules::fuzz
