#include "server/pool/quota.h"

#include <list>

#include "gtest/gtest.h"

namespace polyrules::pool {
namespace {

// One new connection of the account after another takes all that it can.
class Hoarders {
 public:
  uint64_t Take(Quota& quota, const std::string& account) {
    clients_.push_back({account, account + std::to_string(clients_.size())});
    Quota::Lease& lease = leases_.emplace_back(quota, clients_.back());
    uint64_t amount = 0;
    while (lease.Resize(amount + 1).ok()) ++amount;
    return amount;
  }

 private:
  std::list<Client> clients_;
  std::list<Quota::Lease> leases_;
};

TEST(Quota, LeavesRoomAfterEachConnection) {
  Quota quota("things", 64);
  Hoarders hoarders;
  for (const uint64_t amount : {32, 16, 8, 4, 2, 1, 1, 0})
    EXPECT_EQ(hoarders.Take(quota, ""), amount);
  EXPECT_EQ(quota.used(), 64);
}

TEST(Quota, LeavesRoomAfterAllOfAnAccountsConnections) {
  Quota quota("things", 64);
  Hoarders hoarders;
  while (hoarders.Take(quota, "a") > 0) continue;
  EXPECT_EQ(quota.used(), 56);
  EXPECT_EQ(hoarders.Take(quota, "b"), 4);
}

TEST(Quota, SaysWhetherToTryAgain) {
  Quota quota("things", 4);
  const Client client{.connection = "a"};
  Quota::Lease first(quota, client);
  Quota::Lease second(quota, client);
  const ErrorDetails never = DetailsOf(first.Resize(3));
  EXPECT_EQ(never.limit, "things");
  EXPECT_EQ(never.retry_delay.count(), 0);
  EXPECT_TRUE(first.Resize(2).ok());
  EXPECT_GT(DetailsOf(second.Resize(1)).retry_delay.count(), 0);
  first.Release();
  EXPECT_TRUE(second.Resize(1).ok());
}

TEST(Quota, DoesNotCountSmallLeases) {
  Quota quota("bytes", 100, /*uncounted=*/10);
  const Client client;
  Quota::Lease lease(quota, client);
  EXPECT_TRUE(lease.Resize(11).ok());
  EXPECT_EQ(quota.used(), 11);
  EXPECT_TRUE(lease.Resize(10).ok());
  EXPECT_EQ(quota.used(), 0);
}

}  // namespace
}  // namespace polyrules::pool
