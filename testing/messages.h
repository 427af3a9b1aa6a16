#pragma once

#include <string_view>

#include "gtest/gtest.h"
#include "server/api/json/json.h"

namespace polyrules::api {

template <typename Message>
Message Parsed(std::string_view json) {
  Message message;
  EXPECT_EQ(ReadJson(json, message), absl::OkStatus()) << json;
  return message;
}

}  // namespace polyrules::api
