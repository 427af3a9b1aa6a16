#ifndef POLYRULES_SERVER_API_TEST_SUPPORT_H_
#define POLYRULES_SERVER_API_TEST_SUPPORT_H_

#include <string_view>

#include "gtest/gtest.h"
#include "server/api/json.h"

namespace polyrules::api {

template <typename Message>
Message Parsed(std::string_view json) {
  Message message;
  EXPECT_EQ(ReadJson(json, message), absl::OkStatus()) << json;
  return message;
}

}  // namespace polyrules::api

#endif  // POLYRULES_SERVER_API_TEST_SUPPORT_H_
