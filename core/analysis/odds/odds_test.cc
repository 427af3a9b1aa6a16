#include "core/analysis/odds/odds.h"

#include <cmath>
#include <string>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "core/analysis/goal.h"
#include "core/analysis/odds/details.h"
#include "core/analysis/odds/whole_world.h"
#include "gmock/gmock.h"
#include "testing/random_scenario.h"
#include "testing/scenarios.h"
#include "testing/statistics.h"

namespace polyrules {
namespace {

OddsAnswer Ask(const Scenario& scenario, std::vector<const Tally*> tallies,
               int64_t steps = OddsBudget().exact_per_tally) {
  return ComputeOdds(scenario,
                     {.tallies = std::move(tallies), .budget = {steps, 100 * steps, 1'000'000}})
      .value();
}

Expectations AsMap(const TallyOdds& odds) {
  Expectations distribution;
  for (const ValueOdds& entry : odds.values) distribution[entry.value] = entry.expected;
  return distribution;
}

void ExpectEqual(Expectations one, Expectations other, const std::string& what) {
  for (const auto& [value, expected] : one) {
    EXPECT_NEAR(other[value], expected, 1e-10) << what << " " << value;
  }
  for (const auto& [value, expected] : other) {
    EXPECT_NEAR(one[value], expected, 1e-10) << what << " " << value;
  }
}

std::vector<const Tally*> Beginning(std::string_view prefix) {
  std::vector<const Tally*> tallies;
  for (const Tally& tally : AllTallies()) {
    if (tally.name.starts_with(prefix)) tallies.push_back(&tally);
  }
  return tallies;
}

std::vector<const Tally*> OfStacks() {
  std::vector<const Tally*> tallies = Beginning("items.");
  for (const Tally* tally : Named({"stacks", "units", "magical_stacks", "golem", "golems"})) {
    tallies.push_back(tally);
  }
  return tallies;
}

// Returns how many of the tallies were exact.
int ExpectSamplerAgrees(const Scenario& scenario, const std::vector<const Tally*>& tallies,
                        int64_t steps, const std::string& what) {
  constexpr uint64_t kTrials = 20'000;
  const OddsAnswer answer = Ask(scenario, tallies, steps);
  const std::vector<Counts> counts = Count(
      scenario, {.tallies = tallies, .seed = 5, .trials = kTrials, .engine = Engine::kScalar});
  int exact = 0;
  for (size_t i = 0; i < tallies.size(); ++i) {
    if (answer.tallies[i].sampled) continue;
    ++exact;
    const Expectations odds = AsMap(answer.tallies[i]);
    double sum = 0;
    for (const auto& [value, expected] : odds) {
      const double mean = expected * kTrials;
      const auto seen = static_cast<double>(counts[i].contains(value) ? counts[i].at(value) : 0);
      EXPECT_NEAR(seen, mean, 7 * std::sqrt(mean) + 7)
          << tallies[i]->name << " " << value << " of " << what;
      sum += expected;
    }
    for (const auto& [value, count] : counts[i]) {
      EXPECT_TRUE(odds.contains(value)) << tallies[i]->name << " " << value << " of " << what;
    }
    if (!tallies[i]->per_stack()) {
      EXPECT_NEAR(sum, 1, 1e-9) << tallies[i]->name << " of " << what;
    }
  }
  return exact;
}

void ExpectExactAndRight(const std::string& json, const std::vector<const Tally*>& tallies) {
  EXPECT_EQ(ExpectSamplerAgrees(Given(json), tallies, OddsBudget().exact_per_tally, json),
            tallies.size())
      << json;
}

TEST(Odds, AgreeWithTheSamplerOnRandomScenarios) {
  int exact = 0;
  for (int seed = 0; seed < 60; ++seed) {
    v1::Scenario message = RandomScenario(seed);
    message.mutable_actions()->DeleteSubrange(1 + seed % 2, message.actions_size() - 1 - seed % 2);
    const std::string json = api::WriteJson(message);
    const Scenario scenario = Given(json);
    const auto is_long = [](const v1::Action& action) { return action.wait().turns() > 30; };
    if (std::ranges::none_of(message.actions(), is_long)) {
      exact += ExpectSamplerAgrees(scenario, Beginning(""), 1'000'000, json);
    }
  }
  EXPECT_GT(exact, 2000);
}

TEST(Odds, AreExactForOneZapOverLargePiles) {
  const std::string pile =
      R"({"items": [{"name": "dagger", "quantity": 60}, {"name": "scroll of light", "quantity": 30, "copies": 2}, {"name": "rock", "quantity": 40, "buc": "cursed"},
      {"name": "apple", "quantity": 3, "copies": 7}, {"name": "unicorn horn", "copies": 5}, {"name": "ring of hunger", "copies": 5}, {"name": "wand of light", "copies": 5}, {"name": "elven cloak", "copies": 4}]})";
  const std::string piles = absl::StrJoin(std::vector(7, pile), ",");
  ExpectExactAndRight(R"({"piles": [)" + piles + R"(], "actions": [{"zap_piles": {}}]})",
                      Named({"items.name", "items.quantity", "stacks", "units", "golem", "golems",
                             "hero.polypileless"}));
}

TEST(Odds, AreExactWhereAZapMeetsMoreThanPiles) {
  const std::string stacks =
      R"({"name": "dagger", "quantity": 40}, {"name": "apple", "quantity": 3, "copies": 6}, {"name": "ring of hunger", "copies": 8})";
  const std::string pile = R"({"items": [)" + stacks + "]}";
  const std::vector<const Tally*> tallies =
      Named({"items.name", "stacks", "golem", "hero.polypileless"});
  ExpectExactAndRight(
      R"({"monster": {"species": "soldier", "tame": true, "distance": 2, "worn": [{"name": "helmet"}], "carried": [{"name": "apple"}]}, "piles": [)" +
          absl::StrJoin(std::vector(5, pile), ",") + R"(], "actions": [{"zap_piles": {}}]})",
      Named({"items.name", "stacks", "golem", "hero.luck", "hero.alignment_record", "monster.alive",
             "monster.form"}));
  ExpectExactAndRight(
      R"({"ruleset": "xnethack", "piles": [{"items": [{"name": "bag of holding", "buc": "cursed", "contents": [{"name": "dagger"}, {"name": "ruby", "quantity": 3}]}, {"name": "sack", "contents": [{"name": "apple"}]},)" +
          stacks + "]}," + pile + R"(], "actions": [{"zap_piles": {}}]})",
      tallies);
  for (const char* direction : {"up", "down"}) {
    ExpectExactAndRight(
        absl::StrFormat(
            R"({"hero": {"hiding": true, "form": {"species": "cave spider"}}, "piles": [{"distance": 0, "items": [%s]}], "actions": [{"zap_piles": {"direction": "%s"}}]})",
            stacks, direction),
        tallies);
  }
}

TEST(Odds, AreExactForTimersAfterDamage) {
  for (const char* game : {"slashem", "slashthem"}) {
    ExpectExactAndRight(
        absl::StrFormat(
            R"({"ruleset": "%s", "actions": [{"polymorph_self": {"source": "genetic engineer"}}]})",
            game),
        Named({"hero.turns_left", "hero.form_hp"}));
    ExpectExactAndRight(
        absl::StrFormat(
            R"({"ruleset": "%s", "monster": {"species": "dog"}, "actions": [{"polymorph_monster": {"source": "genetic engineer"}}]})",
            game),
        Named({"monster.turns_left", "monster.hp"}));
  }
  ExpectExactAndRight(
      R"({"ruleset": "nethack-5.0", "hero": {"level": 1, "wielded": {"name": "silver dagger"}}, "actions": [{"polymorph_self": {"source": "potion", "buc": "blessed", "answers": ["*"]}}]})",
      Named({"hero.turns_left"}));
}

TEST(Odds, AreExactForRepeatedZapsOnOneItem) {
  const std::string zaps = absl::StrJoin(std::vector<std::string>(12, R"({"zap_piles": {}})"), ",");
  for (const char* item : {R"("name": "unicorn horn")", R"("name": "spellbook of light")",
                           R"("name": "potion of oil", "quantity": 6)"}) {
    for (const char* game : {"nethack-3.6", "slashem"}) {
      ExpectExactAndRight(
          absl::StrFormat(
              R"({"ruleset": "%s", "piles": [{"distance": 8, "items": [{%s}]}], "actions": [%s]})",
              game, item, zaps),
          OfStacks());
    }
  }
}

TEST(Odds, AreExactForOnePolymorph) {
  for (const char* game : {"nethack-3.6", "slashthem"}) {
    ExpectExactAndRight(
        absl::StrFormat(
            R"({"ruleset": "%s", "hero": {"hp": 20, "worn": [{"name": "helmet"}]}, "actions": [{"polymorph_self": {}}]})",
            game),
        Beginning("hero."));
    ExpectExactAndRight(
        absl::StrFormat(
            R"({"ruleset": "%s", "monster": {"species": "doppelganger"}, "actions": [{"polymorph_monster": {"source": "potion"}}]})",
            game),
        Beginning("monster."));
  }
}

// The fold and the chain have structures of their own, and the whole world has none.
TEST(Odds, OfPilesEqualThoseOfTheWholeWorld) {
  const Interrupt never;
  const Tally goal = TallyOf("goal", {.items = {{.object_class = ObjectClass::kCoin, .units = 700},
                                                {.object_class = ObjectClass::kLargeStone}}});
  std::vector<const Tally*> tallies =
      Named({"items.name", "items.quantity", "stacks", "units", "golem", "golems"});
  tallies.push_back(&goal);
  for (
      const char* json :
      {R"({"genocided": ["gold golem"], "depth": 2, "piles": [{"distance": 6, "items": [{"name": "gold piece", "quantity": 3}, {"name": "boulder"}]}, {"distance": 7, "items": [{"name": "iron chain"}]}], "actions": [{"zap_piles": {}}]})",
       R"({"piles": [{"distance": 0, "items": [{"name": "gold piece", "quantity": 700}, {"name": "boulder"}, {"name": "iron chain"}]}], "actions": [{"zap_piles": {"direction": "down"}}]})",
       R"({"depth": 1, "monster": {"species": "dwarf", "tame": true, "distance": 5, "carried": [{"name": "iron chain"}]}, "piles": [{"distance": 5, "items": [{"name": "gold piece", "quantity": 3}]}, {"distance": 6, "items": [{"name": "gold piece", "quantity": 9}]}], "actions": [{"zap_piles": {}}]})",
       R"({"ruleset": "xnethack", "piles": [{"items": [{"name": "gold piece", "quantity": 5}, {"name": "bag of holding", "buc": "cursed", "contents": [{"name": "gold piece", "quantity": 700}, {"name": "ruby"}]}]}], "actions": [{"zap_piles": {}}]})",
       R"({"piles": [{"distance": 9, "items": [{"name": "acid venom", "quantity": 7}]}], "actions": [{"zap_piles": {}}, {"zap_piles": {}}, {"zap_piles": {}}]})"}) {
    const Scenario scenario = Given(json);
    BudgetedEnumerator enumerator({}, 1'000'000'000, never);
    const std::vector<Expectations> whole =
        WholeWorldOdds(scenario, std::vector<Details>(scenario.actions.size() + 1), tallies,
                       enumerator)
            .value();
    const OddsAnswer answer = Ask(scenario, tallies);
    for (size_t i = 0; i < tallies.size(); ++i) {
      ExpectEqual(AsMap(answer.tallies[i]), whole[i], tallies[i]->name + " of " + json);
    }
  }
}

// Skipping a detail that matters would be silent, so each is turned on in turn.
TEST(Odds, NeedNoOtherDetail) {
  const Interrupt never;
  int compared = 0;
  for (
      const char* json :
      {R"({"ruleset": "nethack-3.4", "hero": {"level": 2, "max_hp": 9, "hp": 3, "nutrition": 40, "lycanthropy": "wererat", "form": {"species": "wererat"}}, "actions": [{"polymorph_self": {}}, {"hurt_hero": {"amount": 2}}]})",
       R"({"hero": {"level": 1, "hp": 4, "intrinsics": ["polymorph control"], "wielded": {"name": "silver dagger"}}, "actions": [{"polymorph_self": {"answers": ["imp"]}}]})",
       R"({"hero": {"level": 1, "hp": 4, "lycanthropy": "wererat", "wielded": {"name": "silver dagger"}}, "actions": [{"polymorph_self": {}}]})",
       R"({"ruleset": "slashem", "hero": {"race": "doppelganger", "level": 1, "hp": 2, "eaten": ["newt"]}, "actions": [{"youpoly": {"answers": ["newt"]}}, {"polymorph_self": {"source": "genetic engineer", "answers": ["human"]}}]})",
       R"({"hero": {"level": 1, "hp": 9, "role": "valkyrie", "alignment": "chaotic", "intrinsics": ["polymorph control"], "wielded": {"artifact": "Magicbane"}}, "actions": [{"polymorph_self": {"answers": ["kobold"]}}]})",
       R"({"ruleset": "nethack-3.4", "hero": {"level": 1, "max_hp": 9, "intrinsics": ["polymorph control"]}, "actions": [{"polymorph_self": {"answers": ["jackal"]}}, {"pray": {}}]})",
       R"({"hero": {"level": 1, "intrinsics": ["polymorph control"], "unlisted_weight": 740}, "monster": {"species": "troll", "hp": 3}, "actions": [{"polymorph_self": {"answers": ["kobold"]}}, {"strike": {}}]})",
       R"({"ruleset": "nethack-5.0", "monster": {"species": "vampire", "hp": 5}, "actions": [{"polymorph_monster": {}}, {"hurt_monster": {"amount": 4}}]})"}) {
    const Scenario scenario = Given(json);
    for (const Tally* tally : Beginning(scenario.start.monsters.empty() ? "hero." : "monster.")) {
      const auto solve = [&](Details details) {
        BudgetedEnumerator enumerator({}, 100'000, never);
        return WholeWorldOdds(scenario, DetailsByAction(scenario, details), {&tally, 1},
                              enumerator);
      };
      const auto plain =
          tally->name.find("slot") == std::string::npos ? solve(tally->details) : std::nullopt;
      for (int detail = Index(Detail::kMonsterHitPoints); plain && detail < kDetailCount;
           ++detail) {
        const auto detailed = solve(tally->details.With(static_cast<Detail>(detail)));
        if (!detailed) continue;
        ExpectEqual(plain->at(0), detailed->at(0),
                    absl::StrFormat("%s with detail %d of %s", tally->name, detail, json));
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 500);
}

TEST(Odds, OfAStrikeMergeItsPathsAfterEachAttack) {
  const Scenario scenario =
      Given(R"({"hero": {"form": {"species": "master mind flayer"}, "accuracy_bonus": 99,
      "wielded": {"name": "long sword"}}, "monster": {"species": "troll", "max_hp": 900},
      "actions": [{"strike": {}}, {"strike": {}}]})");
  const TallyOdds odds = Ask(scenario, Named({"monster.hp"})).tallies[0];
  ASSERT_FALSE(odds.sampled);
  double mean = 0;
  for (const ValueOdds& entry : odds.values)
    mean += entry.expected * static_cast<double>(entry.value);
  EXPECT_NEAR(mean, 900 - 2 * (6.5 + 5 * (2 + 5.5)), 1e-9);
}

TEST(Odds, AreSampledPastTheBudgetAndSaySo) {
  const Scenario scenario = Given(MixedPiles());
  const std::vector<const Tally*> tallies = Named({"items.buc", "golems"});
  const OddsAnswer exact = Ask(scenario, tallies);
  const OddsAnswer sampled = Ask(scenario, tallies, 1000);
  EXPECT_EQ(exact.trials, 0);
  EXPECT_GT(sampled.trials, 1000);
  for (size_t i = 0; i < tallies.size(); ++i) {
    ASSERT_TRUE(sampled.tallies[i].sampled && !exact.tallies[i].sampled);
    const Interval interval = sampled.tallies[i].values[0].interval.value();
    EXPECT_NEAR(exact.tallies[i].values[0].expected, (interval.low + interval.high) / 2,
                interval.high - interval.low);
    EXPECT_FALSE(exact.tallies[i].values[0].interval);
  }
}

TEST(Odds, RefuseWhatEvenAFewTrialsWouldTakeTooLongFor) {
  EXPECT_EQ(ComputeOdds(Given(MixedPiles("nethack-3.6", 1000, 140)), {.tallies = Named({"stacks"})})
                .status()
                .code(),
            absl::StatusCode::kResourceExhausted);
}

TEST(Odds, StopWhenInterrupted) {
  int questions = 0;
  const OddsQuestion question{.tallies = Named({"units", "items.name"}),
                              .interrupt = [&] { return ++questions > 2; }};
  EXPECT_EQ(ComputeOdds(Given(MixedPiles("xnethack", 1, 3)), question).status().code(),
            absl::StatusCode::kCancelled);
}

}  // namespace

}  // namespace polyrules
