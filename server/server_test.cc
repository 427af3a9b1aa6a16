#include "server/server.h"

#include <chrono>
#include <ctime>
#include <thread>

#include "gtest/gtest.h"
#include "polyrules/v1/rules.pb.h"
#include "server/api/json/json.h"
#include "server/grpc/client.h"

namespace polyrules::rpc {
namespace {

class ServerTest : public testing::Test {
 protected:
  std::unique_ptr<Server> server_ =
      Server::Start({.address = Address{.port = 0}, .limits = {.events = 1'000'000}}).value();
  Client client_{Connection::Open(server_->addresses().grpc.value_or(Address())).value()};
};

// Whether this process uses next to no CPU for a moment.
bool IsIdle() {
  const std::clock_t before = std::clock();
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  return std::clock() - before < CLOCKS_PER_SEC / 100;
}

TEST_F(ServerTest, StopsASimulationWhoseCallIsCancelled) {
  v1::SimulateRequest request;
  ASSERT_TRUE(api::ReadJson(R"({"trials": 1e12, "engine": "scalar", "scenario": {
      "piles": [{"items": [{"name": "dagger", "copies": 50}]}], "actions": [{"zap_piles": {}}]}})",
                            request)
                  .ok());
  v1::SimulateResponse response;
  const std::clock_t start = std::clock();
  const auto under_way = [&] { return std::clock() - start > CLOCKS_PER_SEC / 4; };
  EXPECT_EQ(client_.Call(request, response, under_way).code(), absl::StatusCode::kCancelled);
  int waits = 0;
  while (!IsIdle()) ASSERT_LT(++waits, 120) << "the simulation is still running";
}

TEST_F(ServerTest, DeliversAReplyLargerThanAnyRequest) {
  v1::ApplyRequest request;
  ASSERT_TRUE(api::ReadJson(R"({"seed": 1, "scenario": {"piles": [{"items": [
      {"name": "wand of polymorph", "copies": 10000}]}]}})",
                            request)
                  .ok());
  for (int i = 0; i < 20; ++i) request.mutable_scenario()->add_actions()->mutable_zap_piles();
  v1::ApplyResponse response;
  EXPECT_EQ(client_.Call(request, response), absl::OkStatus());
  EXPECT_GT(response.ByteSizeLong(), api::Limits{}.request_bytes);
}

TEST_F(ServerTest, KeepsTheCodeOfAnErrorAboutHugeText) {
  v1::ListObjectsRequest request;
  request.add_names(std::string(100'000, '%'));
  v1::ListObjectsResponse response;
  EXPECT_EQ(client_.Call(request, response).code(), absl::StatusCode::kInvalidArgument);
  request.add_names(std::string(api::Limits{}.request_bytes, 'x'));
  EXPECT_EQ(client_.Call(request, response).code(), absl::StatusCode::kResourceExhausted);
}

TEST_F(ServerTest, DoesNotShareItsPort) {
  EXPECT_EQ(Server::Start({.address = server_->addresses().grpc}).status().code(),
            absl::StatusCode::kUnavailable);
}

}  // namespace
}  // namespace polyrules::rpc
