#ifndef POLYRULES_SERVER_API_PARSE_H_
#define POLYRULES_SERVER_API_PARSE_H_

#include "absl/status/statusor.h"
#include "polyrules/v1/rules.pb.h"
#include "server/api/rules.h"

namespace polyrules::api {

// Reads pasted inventory or pile text, in UTF-8 with any line ends.
absl::StatusOr<v1::ParseResponse> Parse(const v1::ParseRequest& request, const Call& call = {});

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_PARSE_H_
