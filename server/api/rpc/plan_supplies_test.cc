// A plan goes by what the pack shows, and can be followed to its end.

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "testing/plans.h"

namespace polyrules::api {
namespace {

using plans::Ask;
using plans::Laid;
using plans::WhyKept;
using testing::HasSubstr;

constexpr char kMarker[] = R"("wants": ["magic marker"], "identify": "all")";

TEST(PlanSupplies, ChargesComeFromTheWands) {
  const auto charges = [](const std::string& more, const std::string& wands) {
    const v1::PlanResponse plan = Ask(kMarker + more, wands + "\na blessed unicorn horn").value();
    return std::pair<int, int>(plan.min_charges(), plan.max_charges());
  };
  EXPECT_EQ(charges("", "a wand of polymorph (0:3)\na wand of polymorph (1:2)"), std::pair(5, 5));
  EXPECT_EQ(charges("", "a wand of polymorph (0:-1)"), std::pair(0, 0));
  EXPECT_EQ(charges("", "a wand of polymorph (0:3) (unpaid, 200 zorkmids)"), std::pair(0, 0));
  EXPECT_EQ(charges("", "a wand of polymorph"), std::pair(4, 8));
  EXPECT_EQ(charges(R"(, "zapped": 5)", "a wand of polymorph"), std::pair(0, 3));
  EXPECT_EQ(charges(R"(, "scenario": {"ruleset": "slashem"})", "a wand of polymorph"),
            std::pair(8, 12));
  EXPECT_EQ(charges(R"(, "charges": 2)", "a wand of polymorph"), std::pair(2, 2));
  EXPECT_EQ(charges(R"(, "no_charges": true)", "a wand of polymorph"), std::pair(0, 0));
  EXPECT_THAT(Ask(kMarker, "a blessed unicorn horn")->stop_reason(), HasSubstr("shows no wand"));
}

TEST(PlanSupplies, AnUnknownWandIsWorthTheMeanOverItsCharges) {
  double mean = 0;
  for (int charges = 4; charges <= 8; ++charges) {
    mean +=
        Ask(kMarker, absl::StrCat("a wand of polymorph (0:", charges, ")\na blessed unicorn horn"))
            ->expected_value() /
        5;
  }
  EXPECT_NEAR(Ask(kMarker, "a wand of polymorph\na blessed unicorn horn")->expected_value(), mean,
              0.01 * mean);
}

TEST(PlanSupplies, ACursedWandMayExplode) {
  const auto ask = [](const std::string& wand) {
    return Ask(std::string(kMarker) + R"(, "scenario": {"ruleset": "xnethack"})",
               wand + " wand of polymorph (0:1)\na blessed unicorn horn")
        .value();
  };
  const double sound = ask("an uncursed").expected_value();
  EXPECT_DOUBLE_EQ(ask("a cursed").explosion_chance(), 1.0 / 30);
  EXPECT_NEAR(ask("a cursed").expected_value(), sound * 29 / 30, 0.01 * sound);
}

TEST(PlanSupplies, CountsOnNoWandWhoseExplosionCouldKillOrPolymorph) {
  const auto ask = [](const std::string& more) {
    return Ask(absl::StrCat(kMarker, R"(, "restore_ability": 1, )", more),
               "a - a cursed wand of polymorph (0:2)\nb - a blessed unicorn horn")
        .value();
  };
  // It does 3d6.
  EXPECT_EQ(Laid(ask(R"("scenario": {"hero": {"hp": 19}})")), "b");
  const v1::PlanResponse weak = ask(R"("scenario": {"hero": {"hp": 18}})");
  EXPECT_THAT(weak.stop_reason(), HasSubstr("could explode and kill you"));
  EXPECT_EQ(WhyKept(weak, "a"), "it is too dangerous to zap while it is cursed");
  EXPECT_EQ(Laid(ask(R"("scenario": {"hero": {"hp": 18}}, "charges": 2)")), "b");
  EXPECT_THAT(ask(R"("scenario": {"ruleset": "slashem"})").stop_reason(),
              HasSubstr("could explode and polymorph you"));
}

TEST(PlanSupplies, TheFirstHolyWaterGoesToACursedWand) {
  const v1::PlanResponse plan =
      Ask(std::string(kMarker) + R"(, "holy_water": 2)",
          "a - a cursed wand of polymorph (0:2)\nb - 3 potions of holy water\n"
          "c - 2 uncursed unicorn horns")
          .value();
  EXPECT_EQ(plan.explosion_chance(), 0);
  EXPECT_EQ(plan.min_charges(), 2);
  EXPECT_EQ(plan.kept(0).holy_water(), 1);
  const v1::Hero& hero = plan.scenario().hero();
  EXPECT_EQ(hero.carried(0).buc(), v1::BUC_UNCURSED);
  EXPECT_EQ(hero.carried(1).quantity(), 1);

  const v1::PlanResponse idle =
      Ask(std::string(kMarker) + R"(, "holy_water": 1)", "a - a cursed wand of polymorph").value();
  EXPECT_EQ(idle.kept(0).holy_water(), 0);
}

TEST(PlanSupplies, AKeptWandIsNotUsed) {
  const auto ask = [](const std::string& keep) {
    return Ask(absl::StrCat(kMarker, R"(, "keep": ")", keep, "\""),
               "a - a wand of polymorph (0:2)\nb - a wand of polymorph (0:3)\nc - a unicorn horn")
        .value();
  };
  EXPECT_EQ(ask("b").max_charges(), 2);
  EXPECT_THAT(ask("ab").stop_reason(), HasSubstr("what you said to keep"));
}

TEST(PlanSupplies, WarnsOfAHazyTreasureThatNoPotionFixes) {
  const v1::PlanResponse plan =
      Ask(R"("wants": ["magic marker"], "scenario": {"ruleset": "slashem"})",
          "a - a hazy magic marker (0:60)\nb - a hazy cloak of magic resistance\n"
          "c - a potion of restore ability")
          .value();
  EXPECT_EQ(WhyKept(plan, "a"), "it is worth more as it is");
  EXPECT_THAT(WhyKept(plan, "b"), HasSubstr("it will revert"));
}

TEST(PlanSupplies, TheWantsAddUpToTheValue) {
  const v1::PlanResponse plan =
      Ask(R"("charges": 4, "wants": ["ring of conflict=3", "scroll of taming"])",
          "a - 6 uncursed rings of hunger\nb - a jade ring\nc - 5 scrolls labeled KIRJE\n"
          "d - 4 uncursed scrolls of light")
          .value();
  const v1::WantOutlook& ring = plan.wants(0);
  const v1::WantOutlook& scroll = plan.wants(1);
  EXPECT_NEAR(3 * ring.expected_units() + scroll.expected_units(), plan.expected_value(), 1e-9);
  EXPECT_NEAR(3 * ring.units_now() + scroll.units_now(), plan.value_now(), 1e-9);
  EXPECT_LE(ring.chance_of_any(), ring.expected_units());
}

TEST(PlanSupplies, EachPortionGetsALetterOfItsOwn) {
  const v1::PlanResponse plan =
      Ask(R"("charges": 1, "wants": ["scroll of taming", "magic marker"])",
          "a - 12 uncursed scrolls of light\nb - 3 unicorn horns\n"
          "c - a long sword (weapon in hand)")
          .value();
  std::string letters;
  for (const v1::Pile& pile : plan.scenario().piles()) {
    for (const v1::Item& item : pile.items()) letters += item.letter();
  }
  std::ranges::sort(letters);
  // The last horn stays in the pack, with its letter.
  EXPECT_EQ(plan.scenario().hero().carried(0).letter(), "b");
  EXPECT_EQ(letters, "adefg");
}

TEST(PlanSupplies, FixesOnlyWhatThePacksPotionsAllow) {
  const auto ask = [](const std::string& potions) {
    return Ask(R"("scenario": {"ruleset": "slashthem"}, "charges": 0,
                  "wants": ["magic marker=3", "amulet of reflection"])",
               "a - a hazy amulet of reflection\nb - a hazy magic marker (0:50)\n"
               "c - a hazy amulet of life saving\nd - a hazy amulet of change\n" +
                   potions)
        .value();
  };
  const auto fixed = [](const v1::PlanResponse& plan) {
    std::string letters;
    for (const v1::Portion& kept : plan.kept())
      letters += kept.restore_ability() ? kept.letter() : "";
    return letters;
  };
  EXPECT_EQ(ask("").expected_value(), 0);
  EXPECT_EQ(ask("a potion of restore ability").expected_value(), 3);
  EXPECT_EQ(fixed(ask("a potion of restore ability")), "b");
  EXPECT_EQ(fixed(ask("9 potions of restore ability")), "abc");
}

TEST(PlanSupplies, IdentifiesWithThePacksScrolls) {
  const std::string fields = R"("charges": 4, "wants": ["ring of conflict"])";
  const std::string rings = "a - 6 uncursed rings of hunger\nb - a jade ring\nc - a milky potion\n";
  const v1::PlanResponse blind = Ask(fields, rings).value();
  EXPECT_EQ(blind.identifications(), 0);
  EXPECT_EQ(WhyKept(blind, "b"), "it may be what you want already");
  const v1::PlanResponse all = Ask(fields + R"(, "identify": "all")", rings).value();
  EXPECT_FALSE(all.has_identifications());
  EXPECT_LT(blind.expected_value(), 0.6 * all.expected_value());
  EXPECT_NEAR(blind.expected_value() + blind.gain_if_identified(), all.expected_value(), 0.02);

  const v1::PlanResponse some = Ask(fields, rings + "d - 3 uncursed scrolls of identify").value();
  EXPECT_EQ(some.identifications(), 3);
  ASSERT_EQ(some.identify_size(), 1);
  EXPECT_EQ(some.identify(0).letter(), "b");
  EXPECT_GT(some.expected_value(), 1.1 * blind.expected_value());

  // Once its look is known, no other ring needs identifying.
  const v1::PlanResponse known =
      Ask(fields + R"(, "scenario": {"identified": ["ring of conflict"]})", rings).value();
  EXPECT_GT(known.expected_value(), 2 * blind.expected_value());
}

TEST(PlanSupplies, IdentifyingAddsNothingWhereItCannotChangeAChoice) {
  const v1::PlanResponse plan =
      Ask(R"("charges": 3, "wants": ["magic marker"])",
          "a - a magic lamp\nb - an uncursed unicorn horn\nc - a bag of holding")
          .value();
  EXPECT_NEAR(plan.expected_value(), plan.upper_bound(), 1e-9);
  EXPECT_EQ(plan.gain_if_identified(), 0);
}

TEST(PlanSupplies, OnlyWhatIsUsableCounts) {
  const auto now = [](const std::string& want, const std::string& line) {
    return Ask(R"("charges": 0, "wants": [")" + want + "\"]", line)->value_now();
  };
  EXPECT_EQ(now("magic marker", "a magic marker (1:0)"), 0);
  EXPECT_EQ(now("magic marker", "a magic marker (1:3)"), 0);
  EXPECT_EQ(now("magic marker", "a magic marker (0:30)"), 1);
  EXPECT_EQ(now("magic marker", "a magic marker"), 1);
  EXPECT_EQ(now("wand of death", "a wand of death (0:0)"), 0);
  EXPECT_EQ(now("wand of death with 0 charges", "a wand of death (0:0)"), 1);
  const auto book = [](const std::string& game) {
    return Ask(R"("charges": 1, "wants": ["spellbook of identify"], "scenario": {"ruleset": ")" +
               game +
               R"(", "hero": {"carried": [{"name": "spellbook of light", "times_read": 2}]}})")
        ->expected_value();
  };
  EXPECT_EQ(book("nethack-3.6"), 0);
  EXPECT_GT(book("nethack-3.4"), 0);
}

TEST(PlanSupplies, OwningOneDoesNotHideTheChanceOfAnother) {
  const std::string fields = std::string(kMarker) + R"(, "charges": 3)";
  const v1::WantOutlook without = Ask(fields, "9 blessed unicorn horns")->wants(0);
  const v1::WantOutlook with =
      Ask(fields, "9 blessed unicorn horns\na magic marker (0:50)")->wants(0);
  EXPECT_EQ(with.chance_of_any(), 1);
  EXPECT_NEAR(with.chance_of_more(), without.chance_of_any(), 0.02);
}

TEST(PlanSupplies, AlikeStacksAreWorthWhatOneIs) {
  const std::string fields = R"("charges": 1, "wants": ["scroll of enchant armor"])";
  std::string named;
  for (int i = 0; i < 20; ++i)
    absl::StrAppend(&named, "an uncursed scroll of light named n", i, "\n");
  const v1::PlanResponse plan = Ask(fields, named).value();
  EXPECT_EQ(plan.expected_value(), Ask(fields, "20 uncursed scrolls of light")->expected_value());
  EXPECT_GT(plan.expected_value(), 1);
  EXPECT_TRUE(plan.piles(0).portions(1).merges());
  EXPECT_EQ(plan.piles(0).portions(0).group(), "20 uncursed scrolls of light");
  const v1::Pile& pile = plan.scenario().piles(2);
  ASSERT_EQ(pile.items_size(), 2);
  EXPECT_NE(pile.items(0).named(), pile.items(1).named());
}

TEST(PlanSupplies, DipsTheLargestStack) {
  const std::string pack =
      "a - 12 uncursed scrolls of light\nb - an uncursed scroll of fire\n"
      "p - a potion of polymorph\nw - a wand of polymorph (0:1)";
  const std::string fields = R"("wants": ["scroll of enchant armor"], "identify": "all")";
  const v1::PlanResponse plan = Ask(fields, pack).value();
  EXPECT_EQ(plan.dip().letter(), "a");
  EXPECT_EQ(plan.dip().units(), 12);
  const v1::PlanResponse without = Ask(fields + R"(, "potions": 0)", pack).value();
  EXPECT_FALSE(without.has_dip());
  EXPECT_NEAR(plan.gain_from_potions(), plan.expected_value() - without.expected_value(), 0.02);
  EXPECT_GT(plan.gain_from_potions(), 0.4);
}

TEST(PlanSupplies, TheLoopOfPlanAndApplyRunsToItsEnd) {
  int golems = 0;
  int emptied = 0;
  for (uint64_t seed = 0; seed < 12; ++seed) {
    v1::PlanRequest request;
    request.mutable_scenario()->set_ruleset(seed % 2 == 0 ? "nethack-3.6" : "xnethack");
    request.set_inventory(absl::StrCat(
        "a - 90 cursed scrolls of light named x\nb - 6 unicorn horns\nc - 2 milky potions\n"
        "d - 2 potions of polymorph\ne - a wand of polymorph",
        seed % 3 == 0 ? "" : " (0:3)", seed % 4 == 0 ? " (weapon in hand)" : ""));
    request.add_wants()->set_text("scroll of taming");
    request.add_wants()->set_text("magic marker");
    request.set_golem_price(0);
    request.set_trials(2);
    for (int moves = 0;; ++moves) {
      ASSERT_LE(moves, 8);
      const absl::StatusOr<v1::PlanResponse> plan = Plan(request);
      ASSERT_TRUE(plan.ok()) << plan.status();
      for (const v1::Portion& kept : plan->kept()) EXPECT_NE(kept.letter(), "");
      if (plan->scenario().actions().empty()) {
        // The fodder may run out first.
        emptied += plan->max_charges() == 0 ? 1 : 0;
        EXPECT_EQ(moves + plan->max_charges() + plan->potions(), seed % 3 == 0 ? 8 : 5);
        break;
      }
      v1::ApplyRequest move;
      *move.mutable_scenario() = plan->scenario();
      move.set_seed(seed * 10 + moves);
      request.clear_inventory();
      *request.mutable_scenario() = Apply(move).value().end_state();
      golems += request.scenario().has_monster() ? 1 : 0;
    }
  }
  EXPECT_GT(golems, 3);
  EXPECT_GT(emptied, 8);
}

TEST(PlanSupplies, GrowsCoarserPastItsBudget) {
  v1::PlanRequest request;
  request.set_charges(30);
  request.set_identify("9");
  request.set_trials(50);
  request.set_inventory(
      "40 uncursed scrolls of light\n30 scrolls of fire\n9 cursed scrolls of amnesia");
  for (const char* want :
       {"4 scrolls of taming", "3 scrolls of genocide=3", "2 scrolls of earth=2"})
    request.add_wants()->set_text(want);
  const v1::PlanResponse fine = Plan(request).value();
  EXPECT_FALSE(fine.coarse());
  const v1::PlanResponse coarse = Plan(request, {{.odds_steps = 1'000'000}}).value();
  EXPECT_TRUE(coarse.coarse());
  EXPECT_GT(coarse.expected_value(), 0.5 * fine.expected_value());
  EXPECT_TRUE(absl::IsResourceExhausted(Plan(request, {{.odds_steps = 100}}).status()));
}

}  // namespace
}  // namespace polyrules::api
