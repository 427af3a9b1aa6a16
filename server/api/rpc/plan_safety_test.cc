// What a plan keeps out when it is given no options.

#include <random>
#include <set>

#include "absl/strings/str_cat.h"
#include "core/catalog/ruleset.h"
#include "gmock/gmock.h"
#include "testing/messages.h"
#include "testing/plans.h"

namespace polyrules::api {
namespace {

using plans::Ask;
using plans::Laid;
using plans::WhyKept;
using testing::HasSubstr;

struct LateGameItem {
  const char* type;  // Which the game must have, and of whose class something is wanted.
  const char* line;
};

// This list is written apart from the games' tables of treasures, on purpose.
constexpr LateGameItem kNeverLaid[] = {
    {"wand of wishing", "a wand of wishing (0:2)"},
    {"wand of wishing", "a wand of wishing (1:0)"},
    {"wand of wishing", "a wand called wish?"},
    {"wand of wishing", "a wand called 500"},
    {"wand of wishing", "a wand called /oW"},
    {"wand of wishing", "a wand called wishes!"},
    {"wand of striking", "a wand of striking (for sale, 200 zorkmids)"},
    {"leash", "a leash (attached to Idefix)"},
    {"figurine", "a blessed figurine of an Archon"},
    {"amulet of life saving", "an amulet called \"oLS"},
    {"scroll of charging", "a scroll called charge"},
    {"ring of slow digestion", "a ring called =oSD"},
    {"wand of death", "an uncursed wand of death (0:4)"},
    {"wand of acquirement", "a wand of acquirement (0:1)"},
    {"magic lamp", "a blessed magic lamp"},
    {"magic lamp", "a lamp called magic"},
    {"magic marker", "a magic marker (0:61)"},
    {"magic marker", "a magic marker"},
    {"bag of holding", "a blessed bag of holding"},
    {"bag of holding", "a bag called BoH"},
    {"sack", "an uncursed sack"},
    {"oilskin sack", "an uncursed oilskin sack containing 6 items"},
    {"chest", "a chest"},
    {"amulet of life saving", "an uncursed amulet of life saving"},
    {"amulet of life saving", "an amulet called LS?"},
    {"amulet of reflection", "a cursed amulet of reflection"},
    {"gray dragon scale mail", "an uncursed +0 gray dragon scale mail"},
    {"silver dragon scales", "an uncursed +0 set of silver dragon scales"},
    {"cloak of magic resistance", "an uncursed +0 cloak of magic resistance"},
    {"shield of reflection", "an uncursed +1 shield of reflection"},
    {"speed boots", "a blessed +0 pair of speed boots"},
    {"gauntlets of power", "an uncursed +0 pair of gauntlets of power"},
    {"helm of brilliance", "an uncursed +2 helm of brilliance"},
    {"elven boots", "a blessed +5 pair of elven boots"},
    {"silver saber", "a blessed +7 silver saber"},
    {"dagger", "12 blessed +6 daggers"},
    {"ring of free action", "an uncursed ring of free action"},
    {"ring of conflict", "a ring called 300zm"},
    {"ring of levitation", "a cursed ring of levitation"},
    {"ring of protection", "an uncursed +4 ring of protection"},
    {"scroll of genocide", "2 blessed scrolls of genocide"},
    {"scroll of genocide", "a scroll called geno"},
    {"scroll of charging", "a blessed scroll of charging"},
    {"scroll of enchant armor", "3 uncursed scrolls of enchant armor"},
    {"scroll of wishing", "an uncursed scroll of wishing"},
    {"potion of water", "6 potions of holy water"},
    {"potion of water", "2 potions called holy water"},
    {"potion of oil", "3 clear potions named blessed"},
    {"potion of booze", "3 potions of water named HW"},
    {"wand of polymorph", "a wand called poly"},
    {"elven dagger", "12 +2 elven daggers (in quiver)"},
    {"potion of full healing", "2 blessed potions of full healing"},
    {"luckstone", "a blessed luckstone"},
    {"magic whistle", "an uncursed magic whistle (unpaid, 13 zorkmids)"},
    {"ring of hunger", "a cursed ring of hunger (unpaid, 133 zorkmids)"},
};

constexpr const char* kJunk[] = {
    "an uncursed magic flute (0:4)",   "a cursed ring of teleportation",
    "an uncursed wand of light (0:9)", "4 uncursed scrolls of fire",
    "3 uncursed potions of sleeping",  "an uncursed +0 elven cloak",
    "a cursed amulet of change",       "5 uncursed +0 darts",
    "a blessed spellbook of knock",    "2 uncursed flint stones"};

class RandomPack {
 public:
  RandomPack(const Ruleset& ruleset, std::mt19937& random) : ruleset_(ruleset), random_(random) {
    request.mutable_scenario()->set_ruleset(std::string(ruleset.name));
    Add("an uncursed +1 dwarvish cloak (being worn)");
    never_laid.insert(Add("an uncursed +0 unicorn horn"));
    Add(random() % 2 == 0 ? "a wand of polymorph" : "a wand of polymorph (0:3)");
    Add("9 uncursed potions of restore ability");
    if (random() % 4 == 0) Add("an uncursed potion of polymorph");
    for (int i = 0; i < 12; ++i) AddTreasure();
    for (const char* junk : kJunk) {
      if (random() % 2 == 0) Add(junk);
    }
  }

  v1::PlanRequest request;
  std::set<std::string> never_laid;

 private:
  std::string Add(const char* line) {
    const std::string letter(1, static_cast<char>((stacks_ < 26 ? 'a' : 'A' - 26) + stacks_));
    ++stacks_;
    absl::StrAppend(request.mutable_inventory(), letter, " - ", line, "\n");
    return letter;
  }

  // The first few get a want of their class, so that laying them would pay.
  void AddTreasure() {
    const LateGameItem& item = kNeverLaid[random_() % std::size(kNeverLaid)];
    const std::optional<ObjectId> type = ruleset_.object_names.Find(item.type);
    if (!type || !types_.insert(item.type).second) return;
    never_laid.insert(Add(item.line));
    std::vector<std::string_view> others;
    for (const ObjectType& other : ruleset_.objects) {
      if (other.Is(ruleset_[*type].object_class) && other.frequency > 0 && other.name != item.type)
        others.push_back(other.name);
    }
    if (request.wants_size() < 3)
      request.add_wants()->mutable_items()->set_name(
          std::string(others[random_() % others.size()]));
  }

  const Ruleset& ruleset_;
  std::mt19937& random_;
  int stacks_ = 0;
  std::set<std::string> types_;
};

TEST(PlanSafety, StakesNoTreasureOfARandomLateGamePack) {
  constexpr int kPacks = 1002;
  std::mt19937 random(15);
  int zaps = 0;
  for (int i = 0; i < kPacks; ++i) {
    RandomPack pack(*FindRuleset(RulesetNames()[i % RulesetNames().size()]), random);
    SCOPED_TRACE(WriteJson(pack.request));
    // The plays only make the estimates.
    pack.request.set_trials(1);
    const absl::StatusOr<v1::PlanResponse> plan = Plan(pack.request);
    ASSERT_TRUE(plan.ok()) << plan.status();
    for (const char letter : Laid(*plan) + plan->dip().letter())
      ASSERT_FALSE(pack.never_laid.contains(std::string(1, letter))) << letter;
    zaps += plan->piles().empty() ? 0 : 1;
  }
  EXPECT_GT(zaps, kPacks / 2);
}

TEST(PlanSafety, SpendReleasesATreasure) {
  const std::string pack = "H - a wand of wishing (0:3)\nJ - a wand of light (0:11)";
  const std::string fields = R"("charges": 1, "wants": ["wand of death"])";
  const v1::PlanResponse plan = Ask(fields, pack).value();
  EXPECT_EQ(Laid(plan), "J");
  EXPECT_EQ(WhyKept(plan, "H"), "it can grant wishes");
  const v1::PlanResponse spent = Ask(fields + R"(, "spend": "H")", pack).value();
  EXPECT_EQ(Laid(spent), "HJ");
  EXPECT_NEAR(spent.expected_value(), 2 * plan.expected_value(), 1e-9);
}

TEST(PlanSafety, KeepsTheBestHornOfAWholePackOnly) {
  const std::string horns =
      "a - a cursed unicorn horn\nb - a blessed unicorn horn\nc - an uncursed unicorn horn\n";
  const std::string fields = R"("charges": 1, "wants": ["magic marker"])";
  EXPECT_EQ(Laid(Ask(fields, horns).value()), "abc");
  const std::string armed = horns + "d - a dagger (weapon in hand)";
  EXPECT_EQ(Laid(Ask(fields, armed).value()), "ac");
  EXPECT_EQ(WhyKept(Ask(fields, armed).value(), "b"), "it is your last unicorn horn");
  EXPECT_EQ(Laid(Ask(fields + R"(, "spend": "b")", armed).value()), "abc");
  EXPECT_EQ(Laid(Ask(fields, horns + "d - an uncursed unicorn horn (weapon in hand)").value()),
            "abc");
}

TEST(PlanSafety, AShopsHornIsNotThePlayers) {
  const v1::PlanResponse plan =
      Ask(R"("charges": 1, "wants": ["magic marker"])",
          "a - a long sword (weapon in hand)\nb - an uncursed unicorn horn\n"
          "c - a blessed unicorn horn (unpaid, 133 zorkmids)")
          .value();
  EXPECT_EQ(WhyKept(plan, "b"), "it is your last unicorn horn");
}

TEST(PlanSafety, KeepsAWholePacksUntestedWater) {
  const std::string fields = R"("charges": 1, "wants": ["potion of speed"])";
  const std::string water = "a - 2 clear potions\nb - an uncursed clear potion\n";
  EXPECT_EQ(Laid(Ask(fields, water).value()), "ab");
  const v1::PlanResponse whole = Ask(fields, water + "c - a long sword (weapon in hand)").value();
  EXPECT_EQ(Laid(whole), "b");
  EXPECT_THAT(WhyKept(whole, "a"), HasSubstr("may be holy"));
}

TEST(PlanSafety, SuspectsALookOrAPriceButNotEveryUnknown) {
  const v1::PlanResponse plan =
      Ask(R"("charges": 2, "wants": ["magic marker", "scroll of blank paper"])",
          "a - a lamp\nb - a whistle\nc - a scroll labeled KIRJE\n"
          "d - a scroll labeled FOOBIE BLETCH called 300")
          .value();
  EXPECT_EQ(Laid(plan), "bc");
  EXPECT_EQ(WhyKept(plan, "a"), "it may be a treasure (25%, most likely magic lamp)");
  EXPECT_THAT(WhyKept(plan, "d"), HasSubstr("scroll of genocide"));
}

TEST(PlanSafety, APriceOnTheFloorIsAShopsUnlessItIsRemembered) {
  const v1::PlanResponse plan = Ask(R"("charges": 1, "wants": ["wand of cold"])",
                                    "a - a wand of light (0:4) (133 zorkmids)\n"
                                    "Things that are here:\n"
                                    "a wand of striking (0:4) (200 zorkmids)\n"
                                    "a wand of digging (0:4), price 200 zorkmids\n"
                                    "a wand of opening (0:4) (for sa\n"
                                    "a wand of locking (0:4) {buy 200}")
                                    .value();
  EXPECT_EQ(Laid(plan), "a");
  ASSERT_EQ(plan.kept_size(), 3);
  for (const v1::Portion& kept : plan.kept()) EXPECT_THAT(kept.reason(), HasSubstr("a shop's"));
}

TEST(PlanSafety, WhatIsKeptOutStaysOutAfterTheZap) {
  v1::PlanRequest request = Parsed<v1::PlanRequest>(R"({"wants": ["magic marker", "dart"]})");
  request.set_inventory(
      "a - a wand of polymorph (0:2)\nb - 9 +0 daggers (in quiver)\nc - a leash (in use)\n"
      "d - a magic whistle (for sale, 13 zorkmids)\ne - 4 blessed unicorn horns");
  const v1::PlanResponse first = Plan(request).value();
  v1::ApplyRequest zap;
  *zap.mutable_scenario() = first.scenario();
  request.clear_inventory();
  *request.mutable_scenario() = Apply(zap).value().end_state();
  const v1::PlanResponse second = Plan(request).value();
  for (const v1::PlanResponse& plan : {first, second}) {
    EXPECT_EQ(WhyKept(plan, "b"), "it is in your quiver");
    EXPECT_EQ(WhyKept(plan, "c"), "it can't be dropped while a pet is on it");
    EXPECT_THAT(WhyKept(plan, "d"), HasSubstr("a shop's"));
  }
}

TEST(PlanSafety, PredictsThatANewTreasureIsKept) {
  const auto value = [](int charges) {
    return Ask(absl::StrCat(R"("identify": "all", "wants": ["amulet of ESP"], "charges": )",
                            charges),
               "a - a blessed amulet of change")
        ->expected_value();
  };
  // ESP is 17.5% of amulets, and life saving and reflection 15% together.
  const double changes = 0.95 * 11 / 12;
  const double once = changes * 0.175;
  EXPECT_NEAR(value(1), once, 1e-12);
  EXPECT_NEAR(value(2), once + (0.05 + changes * (1 - 0.175 - 0.15)) * once, 1e-12);
}

TEST(PlanSafety, OnePageAndAStatusLineAreARealPack) {
  const auto ask = [](int armor_class) {
    return Ask(R"("charges": 1, "wants": ["magic marker"])",
               absl::StrCat("a - a blessed unicorn horn\nb - a blessed unicorn horn\n"
                            "Dlvl:20 $:0 HP:150(150) Pw:20(20) AC:",
                            armor_class, " Xp:20/5000000 T:30000"))
        .value();
  };
  EXPECT_EQ(Laid(ask(10)), "b");
  EXPECT_LT(ask(-25).fights(0).hp_lost(), ask(10).fights(0).hp_lost() / 2);
}

TEST(PlanSafety, AWeakHeroRisksNoGolem) {
  std::string pack = "a - an uncursed +0 leather armor (being worn)\n";
  for (int i = 0; i < 16; ++i) pack += "a blessed amulet of change\n";
  const auto ask = [&](const std::string& more) {
    return Ask(R"("charges": 2, "wants": ["amulet of ESP"], "identify": "all", )" + more, pack)
        .value();
  };
  const std::string weakling = R"("scenario": {"hero": {"level": 2, "max_hp": 15}})";
  const v1::PlanResponse weak = ask(weakling + R"(, "worths": ["wand of death=20"])");
  EXPECT_EQ(weak.golem_chance(), 0);
  EXPECT_EQ(weak.fights(0).species(), "iron golem");
  EXPECT_GT(weak.fights(0).death_chance(), 0.99);
  const v1::PlanResponse fearless = ask(weakling + R"(, "golem_price": 0)");
  EXPECT_GT(fearless.golem_chance(), 0.01);
  EXPECT_GT(fearless.expected_value(), weak.expected_value());
}

}  // namespace
}  // namespace polyrules::api
