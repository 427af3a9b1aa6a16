#ifndef POLYRULES_SERVER_API_JSON_SCALAR_H_
#define POLYRULES_SERVER_API_JSON_SCALAR_H_

#include <string>

#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace polyrules::api {

// Sets a field that isn't a message, or appends to it if it is repeated, from the text of a JSON
// string, number or boolean.
absl::Status StoreScalar(const std::string& text, const google::protobuf::FieldDescriptor& field,
                         google::protobuf::Message& message);

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_JSON_SCALAR_H_
