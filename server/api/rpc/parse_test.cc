#include "core/error_details.h"
#include "gmock/gmock.h"
#include "server/api/rpc/rpcs.h"
#include "testing/messages.h"

namespace polyrules::api {
namespace {

absl::StatusOr<v1::ParseResponse> ParseText(const std::string& text, const Call& call = {}) {
  v1::ParseRequest request;
  request.set_text(text);
  return Parse(request, call);
}

TEST(Parse, GivesWhatEachLineSettlesWhateverItsEnd) {
  const auto expected = Parsed<v1::ParseResponse>(R"json({
    "items": [{"line": 3, "letter": "a", "name": "wand of fire", "object_class": "wand",
               "quantity": 1, "buc": "uncursed", "charges": 0, "recharged": 1},
              {"line": 4, "object_class": "armor", "appearance": "mud boots", "quantity": 1,
               "buc": "unknown", "slot": "boots"}],
    "skipped": [{"line": 1, "text": "Wands"}],
    "scenario": {"ruleset": "nethack-3.6", "hero": {"worn": ["mud boots (being worn)"],
        "carried": [{"text": "a - a wand of fire (1:0)", "letter": "a"}]}}})json");
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    std::string text = "\ufeff";
    for (const char* line :
         {" Wands ", " \t", "a - a wand of fire (1:0)", "mud boots (being worn)"})
      text.append(line).append(end);
    EXPECT_EQ(ParseText(text).value().DebugString(), expected.DebugString());
  }
}

TEST(Parse, NamesTheLineThatItCannotRead) {
  EXPECT_EQ(
      ParseText("a dagger\n\nb - a magic markr").status(),
      WithDetails(absl::InvalidArgumentError(R"(line 3, "b - a magic markr": no "magic markr" in )"
                                             R"(nethack-3.6; did you mean "magic marker"?)"),
                  {.field = "text"}));
}

TEST(Parse, TakesARole) {
  EXPECT_EQ(Parse(Parsed<v1::ParseRequest>(R"({"text": "a towel", "role": "Priest"})"))
                .value()
                .items(0)
                .buc(),
            v1::BUC_UNCURSED);
  EXPECT_THAT(
      std::string(Parse(Parsed<v1::ParseRequest>(R"({"role": "preist"})")).status().message()),
      ::testing::StartsWith(R"(role: no "preist")"));
}

TEST(Parse, StopsAtALimitOrWhenCancelled) {
  EXPECT_TRUE(ParseText("ya\nya\n", {.limits = {.stacks = 2}}).ok());
  EXPECT_TRUE(
      absl::IsResourceExhausted(ParseText("ya\nya\nya", {.limits = {.stacks = 2}}).status()));
  EXPECT_TRUE(absl::IsCancelled(ParseText("ya", {.cancelled = [] { return true; }}).status()));
}

}  // namespace
}  // namespace polyrules::api
