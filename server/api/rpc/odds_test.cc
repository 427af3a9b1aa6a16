#include <map>
#include <string>

#include "gmock/gmock.h"
#include "server/api/rpc/rpcs.h"
#include "testing/messages.h"

namespace polyrules::api {
namespace {

using ::testing::HasSubstr;

v1::OddsRequest Wanting(const std::string& goal, const std::string& scenario) {
  auto request = Parsed<v1::OddsRequest>(R"({"scenario": )" + scenario + "}");
  request.add_goals()->set_text(goal);
  return request;
}

double Expected(const v1::TallyOdds& tally, const std::string& value) {
  for (const v1::ValueOdds& entry : tally.values()) {
    if (entry.value() == value) return entry.expected();
  }
  return 0;
}

double ChanceOf(const std::string& goal, const std::string& scenario) {
  const absl::StatusOr<v1::OddsResponse> odds = Odds(Wanting(goal, scenario));
  EXPECT_TRUE(odds.ok() && !odds->tallies(0).sampled()) << goal << ": " << odds.status();
  return odds.ok() ? Expected(odds->tallies(0), "true") : -1;
}

std::string Zapped(const std::string& items) {
  return R"({"piles": [{"items": [)" + items + R"(]}], "actions": [{"zap_piles": {}}]})";
}

TEST(Goals, ReadAsPeopleSayThem) {
  const std::string scenario =
      R"json({"hero": {"level": 12, "worn": [{"name": "plate mail"}]}, "monster": {"species": "kitten", "tame": true},
      "piles": [{"items": ["3 magic markers (0:40)", "a wand of death (0:3)", "a blessed +2 long sword", "2 lizard corpses"]}]})json";
  const std::map<std::string, bool> goals = {{"magic marker", true},
                                             {"At least 3 magic markers", true},
                                             {"4 or more magic markers", false},
                                             {"a wand of death with 3 charges or more", true},
                                             {"wand of death with at least 4 charges", false},
                                             {"a wand", true},
                                             {"2 wands", false},
                                             {"a +2 long sword", true},
                                             {"+3 long sword or better", false},
                                             {"an uncursed long sword", false},
                                             {"2 lizard corpses", true},
                                             {"a newt corpse", false},
                                             {"alive, and suit not destroyed", true},
                                             {"suit worn and no golem", true},
                                             {"suit is dropped or destroyed", false},
                                             {"dead", false},
                                             {"not dead", true},
                                             {"pet alive; pet form is kitten", true},
                                             {"monster is not tame", false},
                                             {"hero.form = natural", true},
                                             {"level >= 12", true},
                                             {"level>12", false},
                                             {"stacks at most 6", true},
                                             {"magic marker and dead", false}};
  for (const auto& [goal, is_met] : goals)
    EXPECT_EQ(ChanceOf(goal, scenario), is_met ? 1 : 0) << goal;
}

TEST(Goals, HaveTheOddsThatTheRulesGive) {
  // A xorn bursts the suit, so only a new self keeps it.
  EXPECT_NEAR(
      ChanceOf(
          "alive, and suit not destroyed",
          R"({"hero": {"intrinsics": ["polymorph control"], "worn": [{"name": "plate mail"}]}, "actions": [{"polymorph_self": {"answers": ["xorn"]}}]})"),
      0.2, 1e-12);
  const double one = ChanceOf("magic marker", Zapped(R"("a blessed unicorn horn")"));
  // It changes 0.95 * 11/12 of the time, and then a draw is a marker 15 times in 1000, and magical
  // 150.
  EXPECT_NEAR(one, 0.95 * 11 / 12 * 0.015 * (1 + 0.85 + 0.85 * 0.85), 0.002);
  // Two horns that both change raise no golem, so they are independent.
  EXPECT_NEAR(ChanceOf("2 magic markers", Zapped(R"("2 blessed unicorn horns")")), one * one,
              1e-12);
  EXPECT_NEAR(
      ChanceOf("a magic marker with 65 charges or more", Zapped(R"("a blessed unicorn horn")")),
      one / 2, 1e-12);
}

TEST(Goals, AreCountedBySimulateToo) {
  const v1::OddsRequest odds =
      Wanting("2 potions of healing", Zapped(R"("3 milky potions", "2 potions of water")"));
  v1::SimulateRequest request;
  *request.mutable_scenario() = odds.scenario();
  *request.mutable_goals() = odds.goals();
  request.set_seed(1);
  const v1::SimulateResponse simulated = Simulate(request).value();
  const v1::OddsResponse exact = Odds(odds).value();
  ASSERT_EQ(simulated.tallies_size(), 1);
  EXPECT_EQ(simulated.tallies(0).name(), "2 potions of healing");
  EXPECT_NEAR(static_cast<double>(simulated.tallies(0).bins(1).count()) /
                  static_cast<double>(simulated.trials()),
              Expected(exact.tallies(0), "true"), 0.005);
  EXPECT_GT(exact.assumptions_size(), 0);
  EXPECT_EQ(simulated.assumptions_size(), exact.assumptions_size());
}

TEST(Goals, AreRefusedWithTheirCause) {
  const std::map<std::string, std::string> errors = {
      {"magic makrer", R"(did you mean "magic marker")"},
      {"", "goals[0]: is empty"},
      {"a milky potion", "a goal names a type or a class"},
      {"form is xron", R"(did you mean "xorn")"},
      {"level > many", "is not a whole number"},
      {"form > 3", "hero.form is not a number"},
      {"items.name = apple", "counts stacks"}};
  for (const auto& [goal, error] : errors)
    EXPECT_THAT(std::string(Odds(Wanting(goal, "{}")).status().message()), HasSubstr(error))
        << goal;
}

TEST(Odds, AverageOverWhatIsUnknown) {
  const auto risen = [](const std::string& hero, const std::string& item) {
    const std::string scenario = R"({"hero": )" + hero + R"(, "piles": [{"items": [)" + item +
                                 R"(, "an uncursed apple"]}], "actions": [{"zap_piles": {}}]})";
    return Expected(
        Odds(Parsed<v1::OddsRequest>(R"({"tallies": ["golem"], "scenario": )" + scenario + "}"))
            .value()
            .tallies(0),
        "iron golem");
  };
  const std::string daggers = R"("9 cursed daggers")";
  EXPECT_NEAR(risen(R"({"luck_range": {"min": 0, "max": 1}})", daggers),
              (risen("{}", daggers) + risen(R"({"luck": 1})", daggers)) / 2, 1e-12);
  // Darts are iron too. Elven daggers are wood, and are made 10 times for every 30 daggers.
  EXPECT_NEAR(risen("{}", R"({"candidates": ["dagger", "dart"], "quantity": 9, "buc": "cursed"})"),
              risen("{}", daggers), 1e-12);
  EXPECT_NEAR(
      risen("{}", R"({"candidates": ["dagger", "elven dagger"], "quantity": 9, "buc": "cursed"})"),
      risen("{}", daggers) * 30 / 40, 1e-12);
}

TEST(Odds, KnowThatOneLookIsOneType) {
  const std::string two =
      R"({"piles": [{"items": ["a cursed milky potion", "a blessed milky potion"]}], "actions": [{"zap_piles": {"direction": "up"}}]})";
  EXPECT_NEAR(ChanceOf("2 potions of healing", two), ChanceOf("a potion of healing", two), 1e-12);
  EXPECT_GT(ChanceOf("2 potions of healing", two), 0.05);
}

}  // namespace

}  // namespace polyrules::api
