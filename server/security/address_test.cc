#include "server/security/address.h"

#include "gtest/gtest.h"

namespace polyrules::rpc {
namespace {

TEST(ReadAddress, ReadsHostAndPort) {
  EXPECT_EQ(ReadAddress(" Localhost:80 ")->ToString(), "localhost:80");
  EXPECT_EQ(ReadAddress("[::1]:65535")->ToString(), "[::1]:65535");
}

TEST(ReadAddress, TakesAPortAloneForLoopback) {
  EXPECT_EQ(ReadAddress("0")->ToString(), "127.0.0.1:0");
  EXPECT_EQ(ReadAddress(":7")->ToString(), "127.0.0.1:7");
  EXPECT_EQ(Address().ToString(), "127.0.0.1:50051");
}

TEST(Address, IsLoopbackOnlyIfItsSpellingSaysSo) {
  for (const char* host : {"127.0.0.1", "127.9.9.9", "localhost", "[::1]"})
    EXPECT_TRUE(Address{host}.IsLoopback()) << host;
  for (const char* host :
       {"0.0.0.0", "[::]", "128.0.0.1", "127.0.0.1.example", "localhost.example"})
    EXPECT_FALSE(Address{host}.IsLoopback()) << host;
}

TEST(ReadAddress, RefusesTheRest) {
  for (const char* bad : {"", "localhost", "a:", "a:65536", "a:-1", "::1", "[]:1", "http://a:1"}) {
    EXPECT_FALSE(ReadAddress(bad).ok()) << bad;
  }
}

}  // namespace
}  // namespace polyrules::rpc
