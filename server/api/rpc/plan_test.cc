#include "gmock/gmock.h"
#include "server/api/rpc/rpcs.h"
#include "testing/plans.h"

namespace polyrules::api {
namespace {

using plans::Ask;
using plans::Laid;
using testing::HasSubstr;

std::string WhyNot(const std::string& inventory, const std::string& want,
                   const std::string& more = "") {
  const v1::PlanResponse plan =
      Ask(R"("charges": 3, "inventory": ")" + inventory + R"(", "wants": [")" + want + "\"]" + more)
          .value();
  EXPECT_TRUE(plan.piles().empty());
  EXPECT_TRUE(plan.scenario().actions().empty());
  return plan.wants(0).why_not();
}

TEST(Plan, AgreesWithTheOddsOfItsOwnScenario) {
  const v1::PlanResponse plan =
      Ask(R"("charges": 1, "wants": ["1 magic marker"], "inventory": "4 blessed unicorn horns")")
          .value();
  v1::OddsRequest request;
  *request.mutable_scenario() = plan.scenario();
  request.add_goals()->set_text("magic marker");
  EXPECT_TRUE(plan.exact());
  EXPECT_NEAR(plan.expected_value(), Odds(request)->tallies(0).values(1).expected(), 1e-12);
}

TEST(Plan, KeepsOutWhatItShould) {
  const v1::PlanResponse plan =
      Ask(R"json("charges": 2, "wants": ["magic marker"], "keep": "b", "inventory":
      "a - a blessed magic flute (0:4)\nb - a blessed magic whistle\nc - a magic marker (0:40)\nd - a dagger\ne - a sack containing 3 items\nf - a blindfold (being worn)")json")
          .value();
  EXPECT_EQ(Laid(plan), "a");
  std::string reasons;
  for (const v1::Portion& kept : plan.kept())
    reasons += kept.letter() + ": " + kept.reason() + "; ";
  EXPECT_EQ(reasons,
            "f: it is worn or wielded; b: you said to keep it; c: it is worth more as it is; d: it "
            "can't become anything wanted; e: it holds other items; ");
}

TEST(Plan, StillKeepsAFullBagOutAfterItsOwnZap) {
  for (const std::string bag : {"an uncursed bag of holding", "a bag"}) {
    v1::PlanRequest request;
    request.set_charges(2);
    request.add_wants()->set_text("magic marker");
    request.set_inventory("a - a blessed unicorn horn\nr - " + bag + " containing 9 items");
    v1::ApplyRequest zap;
    *zap.mutable_scenario() = Plan(request)->scenario();
    zap.set_seed(1);
    request.clear_inventory();
    for (const v1::Scenario& next : {zap.scenario(), Apply(zap)->end_state()}) {
      *request.mutable_scenario() = next;
      const v1::PlanResponse plan = Plan(request).value();
      EXPECT_THAT(plan.kept(), testing::Contains(testing::Property(
                                   &v1::Portion::reason, testing::EndsWith(" other items"))))
          << bag;
    }
  }
}

TEST(Plan, StopsAtACap) {
  const std::string rest =
      R"(, "charges": 5, "inventory": "a - 2 uncursed magic markers\nb - 9 uncursed unicorn horns")";
  EXPECT_EQ(Laid(Ask(R"("wants": ["2 magic markers=10"])" + rest).value()), "");
  EXPECT_EQ(Laid(Ask(R"("wants": ["3 magic markers=10"])" + rest).value()), "bbbbbbbbb");
}

TEST(Plan, StakesFodderOnlyIfThatPays) {
  const std::string rest =
      R"("], "wants": ["magic marker=10"], "charges": 1, "inventory": "a - a blessed unicorn horn")";
  EXPECT_EQ(Laid(Ask(R"("worths": ["unicorn horn=0.1)" + rest).value()), "a");
  EXPECT_EQ(Laid(Ask(R"("worths": ["unicorn horn=1)" + rest).value()), "");
}

TEST(Plan, SpendsHolyWaterWhereItHelps) {
  const v1::PlanResponse plan =
      Ask(R"json("charges": 4, "holy_water": 5, "wants": ["magic marker", "wand of death"], "inventory":
      "a - a cursed unicorn horn\nb - an uncursed wand of light (0:4)\nc - a blessed unicorn horn")json")
          .value();
  std::map<std::string, uint32_t> potions;
  for (const v1::PlannedPile& pile : plan.piles()) {
    for (const v1::Portion& portion : pile.portions())
      potions[portion.letter()] = portion.holy_water();
  }
  EXPECT_EQ(potions, (std::map<std::string, uint32_t>{{"a", 2}, {"b", 0}, {"c", 0}}));
}

TEST(Plan, SplitsALargeStack) {
  const v1::PlanResponse plan =
      Ask(R"("charges": 4, "wants": ["potion of gain level"], "inventory": "a - 12 uncursed potions of booze")")
          .value();
  EXPECT_EQ(Laid(plan), "aaa");
  EXPECT_EQ(plan.piles(2).portions(0).description(), "4 uncursed potions of booze");
}

TEST(Plan, CountsOnlyTheHazyItemsThatCanBeFixed) {
  const auto value = [](const std::string& potions) {
    return Ask(R"("scenario": {"ruleset": "slashem"}, "charges": 8, "identify": "all", "wants": ["ring of conflict"], "inventory": "30 blessed rings of hunger")" +
               potions)
        ->expected_value();
  };
  EXPECT_EQ(value(""), 0);
  EXPECT_GT(value(R"(, "restore_ability": 30)"), 2);
  EXPECT_NEAR(value(R"(, "restore_ability": 1)"), 0.95, 0.05);
  EXPECT_EQ(value(R"(, "restore_ability": 0)"), 0);
}

TEST(Plan, SaysWhyNothingCanBecomeWhatIsWanted) {
  EXPECT_THAT(WhyNot("a wand of light", "wand of wishing"), HasSubstr("never makes"));
  EXPECT_THAT(WhyNot("a magic whistle", "magic lamp"), HasSubstr("never makes"));
  EXPECT_THAT(WhyNot("a dagger", "magic marker"), HasSubstr("has no tool"));
  EXPECT_EQ(WhyNot("20 rocks", "diamond"), "it doesn't come up from this fodder at depth 10");
  EXPECT_THAT(WhyNot("a wand of polymorph", "wand of death"), HasSubstr("can't change"));
  EXPECT_THAT(WhyNot("a wand of light (0:0)", "wand of death"), HasSubstr("keeps its charges"));
  EXPECT_THAT(WhyNot("a cursed unicorn horn", "blessed magic marker"), HasSubstr("blessing"));
  EXPECT_THAT(WhyNot("a ring of hunger", "ring of conflict",
                     R"(, "restore_ability": 0, "scenario": {"ruleset": "slashem"})"),
              HasSubstr("reverts"));
}

TEST(Plan, NamesTheFieldAtFault) {
  const auto error = [](const std::string& json) {
    return std::string(Ask(json).status().message());
  };
  EXPECT_THAT(error(R"("charges": 1)"), HasSubstr("wants: is missing"));
  EXPECT_THAT(error(R"("wants": ["magic marker=lots"])"),
              HasSubstr("wants[0].text: \"lots\" is not a number"));
  EXPECT_THAT(error(R"("wants": ["magic marker=nan"])"), HasSubstr("wants[0]: the value"));
  EXPECT_THAT(error(R"("wants": ["magic marker"], "keep": "z")"), HasSubstr("keep: no item"));
  EXPECT_THAT(error(R"("wants": ["magic marker"], "charges": 51)"), HasSubstr("charges"));
  EXPECT_THAT(error(R"("wants": ["magic marker"], "spend": "z")"), HasSubstr("spend: no item"));
  EXPECT_THAT(error(R"("wants": ["magic marker"], "identify": "some")"),
              HasSubstr("identify: \"some\" is not all, none or a number"));
  EXPECT_THAT(error(R"("wants": ["magic marker"], "zapped": 1)"), HasSubstr("zapped: is only for"));
  EXPECT_THAT(error(R"("wants": ["magic marker"], "golem_price": -1)"), HasSubstr("golem_price"));
  EXPECT_THAT(error(R"("wants": ["magic marker"], "inventory": "\na - a unicron horn")"),
              HasSubstr("line 2"));
}

}  // namespace

}  // namespace polyrules::api
