#pragma once

#include <cstdint>
#include <string_view>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"

namespace polyrules::api {

// Whether JSON's grammar has settled what a point means, or a person has typed the text.
enum class Notation : uint8_t { kTyped, kJson };

// Reads a whole number from `least` to `most` exactly, never by way of a double. It may be written
// as "12", " +12 ", "12.0", "1.2e1" or "1_000". A typed "1,000" or "1.000" is refused: each is one
// to some people and a thousand to others.
absl::StatusOr<absl::int128> ReadWholeNumber(std::string_view text, absl::int128 least,
                                             absl::int128 most,
                                             Notation notation = Notation::kTyped);

}  // namespace polyrules::api
