#ifndef POLYRULES_SERVER_API_JSON_NUMBER_H_
#define POLYRULES_SERVER_API_JSON_NUMBER_H_

#include <string_view>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"

namespace polyrules::api {

// Reads a whole number from `least` to `most` exactly, never by way of a double. It may be written
// as "12", " +12 ", "12.0", "1.2e1", "1_000" or "1,000". But "1.000" is refused: it is one to some
// people and a thousand to others.
absl::StatusOr<absl::int128> ReadWholeNumber(std::string_view text, absl::int128 least,
                                             absl::int128 most);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_JSON_NUMBER_H_
