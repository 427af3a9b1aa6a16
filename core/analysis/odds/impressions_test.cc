#include "core/analysis/odds/impressions.h"

#include <string>

#include "core/analysis/goal.h"
#include "core/analysis/odds/details.h"
#include "core/analysis/odds/odds.h"
#include "core/analysis/odds/one_zap.h"
#include "core/analysis/odds/whole_world.h"
#include "gmock/gmock.h"
#include "testing/random_scenario.h"
#include "testing/scenarios.h"
#include "testing/zaps.h"

namespace polyrules {
namespace {

std::vector<const Tally*> OfBodies() {
  std::vector<const Tally*> tallies;
  for (const Tally& tally : AllTallies()) {
    if (tally.subject != Subject::kOther) tallies.push_back(&tally);
  }
  return tallies;
}

// The same dice must then give the same trials.
TEST(Sensitivity, LeavesOutNothingThatMatters) {
  const std::vector<const Tally*> tallies = OfBodies();
  int lightened = 0;
  int reblessed = 0;
  for (int seed = 0; seed < 1500; ++seed) {
    v1::Scenario message = RandomScenario(seed);
    if (seed % 3 > 0) {
      message.clear_actions();
      v1::PolymorphSelf& self = *message.add_actions()->mutable_polymorph_self();
      if (seed % 9 == 1) self.set_source(v1::SOURCE_TRAP);
    }
    const Scenario whole = Given(message);
    const Sensitivity sensitivity(whole, Details::All(), tallies);
    Scenario felt = whole;
    for (uint32_t i = 0; i < felt.start.hero.pack.size(); ++i) {
      Item& item = felt.start.hero.pack[i];
      const Impression impression = sensitivity.Of({Place::List::kPack, 0, i}, item);
      if (impression.item.id != item.id) continue;
      reblessed += impression.item == item ? 0 : 1;
      item = impression.item;
    }
    sensitivity.Lighten(felt.start, 0);
    lightened += felt.start.hero.pack.size() < whole.start.hero.pack.size() ? 1 : 0;
    const Simulation simulation{.tallies = tallies, .trials = seed % 3 > 0 ? 300U : 20U};
    const std::vector<Counts> expected = Count(whole, simulation);
    const std::vector<Counts> counts = Count(felt, simulation);
    for (size_t i = 0; i < tallies.size(); ++i) {
      ASSERT_EQ(counts[i], expected[i]) << tallies[i]->name << " of " << api::WriteJson(message);
    }
  }
  EXPECT_GT(lightened, 300);
  EXPECT_GT(reblessed, 300);
}

// Without merging anything: the odds of each known world, mixed.
Expectations ByEveryStart(const Scenario& scenario, const Tally& tally) {
  const Interrupt never;
  BudgetedEnumerator enumerator({}, INT64_MAX / 8, never);
  const ImpressionOf everything = [](Place, const Item& item) { return Impression{item}; };
  Expectations mixed;
  const auto add = [&](World& start, double probability, int64_t) {
    const TallyOdds odds =
        ComputeOdds({.start = start, .actions = scenario.actions}, {{&tally}})->tallies[0];
    EXPECT_FALSE(odds.sampled);
    for (const ValueOdds& entry : odds.values) mixed[entry.value] += probability * entry.expected;
    return true;
  };
  const std::optional<MergedUnknowns> starts =
      MergedUnknowns::Of(scenario.unknowns, scenario.start, everything, enumerator);
  EXPECT_TRUE(starts && starts->ForEach(enumerator, add));
  return mixed;
}

void ExpectMergingChangesNothing(const Scenario& scenario, const Tally& tally) {
  const TallyOdds odds = ComputeOdds(scenario, {{&tally}})->tallies[0];
  const Expectations expected = ByEveryStart(scenario, tally);
  ASSERT_FALSE(odds.sampled) << tally.name;
  ASSERT_EQ(odds.values.size(), expected.size()) << tally.name;
  for (const ValueOdds& entry : odds.values) {
    EXPECT_NEAR(entry.expected, expected.at(entry.value), 1e-11)
        << tally.name << " " << entry.value;
  }
}

TEST(MergedUnknowns, GiveTheOddsOfEveryStartForAZap) {
  const Scenario scenario =
      Given(Zaps(1, R"("hero": {"carried": ["an uncursed ruby potion"]}, "piles": [{"items": [
      {"text": "3 milky potions", "candidates": ["potion of speed", "potion of gain level", "potion of booze", "potion of acid", "potion of healing"]},
      {"text": "2 uncursed fizzy potions", "candidates": ["potion of speed", "potion of gain level", "potion of oil", "potion of healing"]}]}])"));
  const ObjectId speed =
      scenario.start.ruleset->object_names.Find("potion of speed").value_or(ObjectId::kNone);
  ExpectMergingChangesNothing(scenario, TallyOf("speed", {.items = {{.type = speed, .units = 2}}}));
  ExpectMergingChangesNothing(
      scenario, TallyOf("blessed speed", {.items = {{.type = speed, .buc = Buc::kBlessed}}}));
  for (const Tally* tally : Named({"magical_stacks", "golem"}))
    ExpectMergingChangesNothing(scenario, *tally);
}

TEST(MergedUnknowns, GiveTheOddsOfEveryStartForAPolymorph) {
  const Scenario scenario = Given(R"({"hero": {"unlisted_weight": 600, "worn": ["a helmet"],
      "carried": ["an uncursed pair of mud boots", "an uncursed pair of snow boots", "an uncursed gray stone"]},
      "actions": [{"polymorph_self": {}}]})");
  for (const Tally* tally : Named({"hero.encumbrance", "hero.slot.helmet"}))
    ExpectMergingChangesNothing(scenario, *tally);
}

// Returns nothing if the odds were exact.
std::optional<int64_t> StepsToGiveUp(const Scenario& scenario, const Tally& tally) {
  const Interrupt never;
  BudgetedEnumerator enumerator(tally.details, OddsBudget().exact_per_tally, never);
  const Tally* const tallies[] = {&tally};
  const bool is_exact =
      IsOneZap(scenario, tally)
          ? OneZapOdds(scenario, tally, enumerator).has_value()
          : WholeWorldOdds(scenario, DetailsByAction(scenario, tally.details), tallies, enumerator)
                .has_value();
  return is_exact ? std::nullopt : std::optional(enumerator.steps_taken());
}

TEST(Odds, FindOutEarlyThatTheyWouldPassTheBudget) {
  const std::pair<std::string, const char*> questions[] = {
      {Zaps(2, R"("piles": [{"items": ["4 blessed unicorn horns"]}])"), "stacks"},
      {Zaps(3, R"("piles": [{"items": ["3 unicorn horns"]}])"), "items.name"},
      {Zaps(1, R"("piles": [{"items": [{"name": "rock", "quantity": 1000, "copies": 7}]}])"),
       "units"},
      {Zaps(
           1,
           R"("piles": [{"items": ["a milky potion", "a fizzy potion", "a puce potion", "a dark potion"]}])"),
       "items.name"},
      {MixedPiles("nethack-3.6", 2), "golem"}};
  for (const auto& [json, tally] : questions) {
    EXPECT_THAT(StepsToGiveUp(Given(json), *FindTally(tally)),
                ::testing::Optional(::testing::Lt(OddsBudget().exact_per_tally / 5)))
        << json;
  }
}

TEST(Odds, DontTakeTheCostOfLookingAheadForThatOfEachState) {
  const Scenario scenario = Given(R"({"ruleset": "slashthem",
      "hero": {"race": "doppelganger", "wielded": "Stormbringer",
               "carried": [{"text": "a bag of holding", "contents": ["60 rocks", "a gray stone"]}]},
      "monster": {"species": "warhorse", "tame": true, "ridden": true},
      "actions": [{"youpoly": {}}]})");
  EXPECT_EQ(StepsToGiveUp(scenario, *FindTally("hero.speed")), std::nullopt);
}

TEST(Odds, AreExactWhateverIsUnidentifiedInThePack) {
  std::string pack =
      R"("a pair of mud boots", "an opera cloak", "a gray stone", "a lamp", "a bag", "a jade ring", "an oak wand")";
  for (const char* look :
       {"milky", "fizzy", "puce", "dark", "ruby", "pink", "cyan", "smoky", "cloudy", "golden"}) {
    absl::StrAppend(&pack, R"(, "2 )", look, R"( potions")");
  }
  const Scenario scenario =
      Given(R"({"hero": {"worn": ["a plate mail", "a helmet", "an elven cloak"], "carried": [)" +
            pack + R"(]}, "actions": [{"polymorph_self": {}}]})");
  EXPECT_EQ(
      ComputeOdds(scenario, {Named({"hero.form", "hero.encumbrance", "hero.slot.suit"})})->trials,
      0);
}

TEST(Odds, SampleZapsOnTheBatchEngine) {
  const Scenario scenario = Given(Zaps(3, R"("piles": [{"items": ["4 blessed unicorn horns"]}])"));
  const Tally goal =
      TallyOf("marker", {.items = {{.type = scenario.start.ruleset->known_objects.magic_marker}}});
  const OddsAnswer answer = ComputeOdds(scenario, {{&goal}}).value();
  EXPECT_EQ(answer.engine, Engine::kBatch);
  const Interval interval = answer.tallies[0].values[1].interval.value_or(Interval{0, 1});
  EXPECT_LT(interval.high - interval.low, 2 * 0.00015);
}

}  // namespace
}  // namespace polyrules
