#include "server/api/read/advice_input.h"

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/api/rpc/rpcs.h"
#include "testing/messages.h"

namespace polyrules::api {
namespace {

constexpr char kPaste[] =
    "Tools\r\n\r\nf - 2 blessed unicorn horns\r\nRings\r\nQ - a ring of warning (on left hand)\r\n";

TEST(Origins, ReachThePlanForEveryCopyOfALine) {
  auto request = Parsed<v1::PlanRequest>(R"({"charges": 1, "wants": ["magic marker"], "trials": 1,
      "scenario": {"piles": [{"distance": 2, "items": [{"name": "apple", "letter": "z"}]}]}})");
  request.set_inventory(kPaste);
  const v1::PlanResponse plan = Plan(request).value();
  std::vector<std::string> told;
  const auto tell = [&](const v1::Portion& portion) {
    told.push_back(absl::StrFormat("%d|%s|%s", portion.line(), portion.letter(), portion.text()));
  };
  for (const v1::PlannedPile& pile : plan.piles()) std::ranges::for_each(pile.portions(), tell);
  std::ranges::for_each(plan.kept(), tell);
  EXPECT_THAT(told, testing::UnorderedElementsAre(
                        "3|f|f - 2 blessed unicorn horns", "3|f|f - 2 blessed unicorn horns",
                        "5|Q|Q - a ring of warning (on left hand)", "0|z|apple"));
}

TEST(Origins, ReachTheAdvisers) {
  auto request = Parsed<v1::RiskRequest>(
      R"({"source": "potion", "scenario": {"hero": {"worn": ["c - a robe"]}}})");
  request.set_inventory(kPaste);
  const v1::RiskResponse risk = Risk(request).value();
  ASSERT_EQ(risk.equipment_size(), 2);
  EXPECT_EQ(risk.equipment(0).equipment().letter(), "c");
  EXPECT_EQ(risk.equipment(0).equipment().line(), 0);
  EXPECT_EQ(risk.equipment(1).equipment().letter(), "Q");
  EXPECT_EQ(risk.equipment(1).equipment().line(), 5);
}

TEST(Paste, IsNeverTakenForEmptyBecauseItIsUtf16WithoutAMark) {
  std::string wide;
  for (const char letter : std::string(kPaste)) wide += {letter, '\0'};
  EXPECT_THAT(std::string(ReadAdviceInput({}, wide, nullptr, {}).status().message()),
              testing::ContainsRegex("^line 1, .*save the file as UTF-8"));
  EXPECT_TRUE(ReadAdviceInput({}, std::string("a dagger\0\0\n\0\0", 13), nullptr, {}).ok());
}

}  // namespace
}  // namespace polyrules::api
