#include "server/api/read/wire.h"

#include "core/error_details.h"
#include "gtest/gtest.h"
#include "polyrules/v1/rules.pb.h"

namespace polyrules::api {
namespace {

// Each of its requests is a message of two bytes, which is the least.
absl::Status ParseEmptyRequests(int count) {
  v1::ApplyBatchRequest batch;
  for (int i = 0; i < count; ++i) batch.add_requests();
  Limits limits;
  limits.stacks = limits.monsters = limits.actions = 1;
  v1::ApplyBatchRequest parsed;
  return ParseWire(batch.SerializeAsString(), limits, parsed);
}

TEST(ParseWire, RefusesOneMessageMoreThanItsLimit) {
  constexpr int kMostParts = 10'012;
  EXPECT_TRUE(ParseEmptyRequests(kMostParts).ok());
  EXPECT_EQ(DetailsOf(ParseEmptyRequests(kMostParts + 1)).limit, "messages within a request");
}

}  // namespace
}  // namespace polyrules::api
