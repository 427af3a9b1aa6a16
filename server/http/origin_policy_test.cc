#include "server/http/origin_policy.h"

#include "gtest/gtest.h"

namespace polyrules::http {
namespace {

OriginPolicy Policy(std::vector<std::string> origins = {}) {
  return {{.address = rpc::Address{"listen.example", 80},
           .hosts = {"proxy.example"},
           .origins = std::move(origins)},
          [](const std::string& name) { return name == "certified.example"; }};
}

RequestHead From(const std::string& origin, const std::string& host = "127.0.0.1:8080") {
  return {.headers = {{"host", host}, {"origin", origin}}};
}

TEST(OriginPolicyTest, AdmitsOnlyHostsThatNoOtherSiteCanClaim) {
  for (const char* host :
       {"127.0.0.1:1", "10.0.0.7", "[::1]:8080", "LocalHost:9", "localhost.", "rules.localhost",
        "listen.example", "proxy.example:443", "certified.example"})
    EXPECT_TRUE(Policy().Check({.headers = {{"host", host}}}).ok()) << host;
  for (const char* host :
       {"", "evil.example", "127.0.0.1.evil.example", "localhost.evil.example", "evillocalhost",
        "localhost:80@evil.example", "localhost, evil.example", "127.0.0.1:x", "[evil]"})
    EXPECT_TRUE(absl::IsPermissionDenied(Policy().Check({.headers = {{"host", host}}}))) << host;
  EXPECT_FALSE(Policy().Check({}).ok());
}

TEST(OriginPolicyTest, AdmitsItsOwnPageAndNoOtherPortOrSite) {
  EXPECT_TRUE(Policy().Check(From("http://127.0.0.1:8080")).ok());
  EXPECT_TRUE(Policy().Check(From("https://proxy.example", "proxy.example")).ok());
  EXPECT_EQ(Policy().AllowedOrigin(From("http://127.0.0.1:8080")), "");
  for (const char* origin : {"http://127.0.0.1:8081", "http://127.0.0.1", "null", "",
                             "http://evil.example", "http://127.0.0.1:8080.evil.example"})
    EXPECT_FALSE(Policy().Check(From(origin)).ok()) << origin;
  EXPECT_FALSE(Policy().Check(From("http://evil.example", "evil.example")).ok());
}

TEST(OriginPolicyTest, AnAllowedOriginMatchesExactly) {
  const OriginPolicy policy = Policy({ReadOrigin(" HTTPS://Trainer.example:443/ ").value()});
  EXPECT_EQ(policy.AllowedOrigin(From("https://trainer.example")), "https://trainer.example");
  EXPECT_FALSE(policy.Check(From("http://trainer.example")).ok());
  EXPECT_FALSE(policy.Check(From("https://trainer.example.evil.example")).ok());
  EXPECT_EQ(Policy({"*"}).AllowedOrigin(From("null")), "*");
  EXPECT_FALSE(Policy({"*"}).Check(From("http://evil.example", "evil.example")).ok());
}

TEST(OriginPolicyTest, RefusesFlagsThatNoBrowserWouldMatch) {
  for (const char* origin : {"", "trainer.example", "https://a.example/page", "https://*.example"})
    EXPECT_FALSE(ReadOrigin(origin).ok()) << origin;
  EXPECT_EQ(ReadHostName("Rules.Example:8080").value(), "rules.example");
  EXPECT_FALSE(ReadHostName("https://rules.example").ok());
}

}  // namespace
}  // namespace polyrules::http
