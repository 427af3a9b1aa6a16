#pragma once

#include <string>

#include "google/protobuf/message.h"

namespace polyrules::cpp {

// The path of the first string that isn't UTF-8, or else empty. Only in C++ can a message hold one,
// as it may from a game's terminal.
std::string FieldWithInvalidUtf8(const google::protobuf::Message& message);

}  // namespace polyrules::cpp
