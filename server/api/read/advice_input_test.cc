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

TEST(Advisers, GiveAPastedHeroAnAlignmentThatItsRoleCanHave) {
  const auto samurai = [](const std::string& more) {
    auto request = Parsed<v1::FormsRequest>(
        R"({"name": "troll", "scenario": {"hero": {"role": "samurai")" + more + "}}}");
    request.set_inventory("a - the blessed +7 Excalibur (weapon in hand)");
    return Forms(request).value();
  };
  EXPECT_EQ(samurai("").forms(0).touch_damage(), 0);
  EXPECT_THAT(samurai("").assumptions(),
              testing::Contains(testing::HasSubstr("taken as: human, lawful, ")));
  EXPECT_NEAR(samurai(R"(, "alignment": "neutral")").forms(0).touch_damage(), 22, 1e-9);
}

TEST(Advisers, FormsCountBlastsAsRiskDoes) {
  const std::string scenario = R"("scenario": {"hero": {"intrinsics": ["polymorph control"],
      "carried": ["the blessed Orb of Fate", "the uncursed Master Key of Thievery"]}})";
  const v1::FormAdvice troll =
      Forms(Parsed<v1::FormsRequest>(R"({"name": "troll", )" + scenario + "}")).value().forms(0);
  const v1::RiskResponse risk =
      Risk(Parsed<v1::RiskRequest>(R"({"source": "potion", "answers": ["troll"], )" + scenario +
                                   "}"))
          .value();
  EXPECT_NEAR(troll.touch_damage(), 44, 1e-9);
  EXPECT_GT(troll.ends_at_once(), 0.8);
  EXPECT_NEAR(1 - troll.failure(), risk.new_form().value(), 0.005);
}

TEST(Lines, AWeaponInTheLeftHandMakesTheHeroLeftHanded) {
  const auto request = Parsed<v1::ApplyRequest>(R"json({"scenario": {"ruleset": "nethack-5.0",
      "hero": {"wielded": "a cursed +0 long sword (weapon in left hand)"}}})json");
  EXPECT_TRUE(Apply(request).value().end_state().hero().left_handed());
}

TEST(Lines, AWerewolfCorpseIsHumanFlesh) {
  auto request = Parsed<v1::OddsRequest>(R"({"tallies": ["hero.luck"], "scenario": {
      "hero": {"carried": ["an uncursed werewolf corpse"]}, "actions": [{"eat": {}}]}})");
  const v1::OddsResponse odds = Odds(request).value();
  EXPECT_THAT(odds.assumptions(), testing::Contains(testing::HasSubstr("lycanthropy")));
  EXPECT_THAT(odds.DebugString(), testing::HasSubstr("\"-5\""));
}

TEST(Lines, ACursedLuckstoneIsNotSaidToGiveLuck) {
  const auto request =
      Parsed<v1::PlanRequest>(R"({"charges": 1, "wants": ["magic marker"], "trials": 1,
      "inventory": "a - a cursed luckstone"})");
  EXPECT_THAT(Plan(request).value().kept(0).reason(), testing::HasSubstr("lowers Luck"));
}

}  // namespace
}  // namespace polyrules::api
