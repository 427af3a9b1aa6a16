#pragma once

#include <string>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "server/api/json/number.h"

namespace polyrules::api {

// Sets a field that isn't a message, or appends to it if it is repeated, from the text of a JSON
// string, number or boolean.
absl::Status StoreScalar(const std::string& text, Notation notation,
                         const google::protobuf::FieldDescriptor& field,
                         google::protobuf::Message& message);

}  // namespace polyrules::api
