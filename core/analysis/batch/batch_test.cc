#include <cmath>
#include <map>
#include <string>
#include <tuple>

#include "core/analysis/batch/lane_counter.h"
#include "core/analysis/batch/lanes.h"
#include "core/analysis/batch/outcome_tables.h"
#include "core/analysis/goal.h"
#include "core/analysis/odds/odds.h"
#include "core/analysis/stand_in.h"
#include "core/rules/item/stack.h"
#include "gmock/gmock.h"
#include "hwy/targets.h"
#include "testing/heroes.h"
#include "testing/random_scenario.h"
#include "testing/scenarios.h"
#include "testing/zaps.h"

namespace polyrules {
namespace {

using ::testing::HasSubstr;

void ExpectEnginesAgree(const Scenario& scenario, const std::vector<const Tally*>& tallies,
                        uint64_t trials, const std::string& what) {
  Simulation simulation{.tallies = tallies, .seed = 42, .trials = trials, .engine = Engine::kBatch};
  const std::vector<Counts> batch = Count(scenario, simulation);
  simulation.engine = Engine::kScalar;
  const std::vector<Counts> scalar = Count(scenario, simulation);
  for (size_t i = 0; i < batch.size(); ++i) {
    EXPECT_LT(Surprise(batch[i], scalar[i]), 5.5) << tallies[i]->name << " of " << what;
  }
}

void ExpectEnginesAgree(const std::string& json, uint64_t trials = 60'000) {
  ExpectEnginesAgree(Given(json), OfPiles(Engine::kAuto, 0).tallies, trials, json);
}

TEST(BatchEngine, AgreesWithTheSamplerWhereItHasAStructureOfItsOwn) {
  const std::vector<std::string> scenarios = {
      MixedPiles("nethack-3.6", 3), MixedPiles("xnethack"), MixedPiles("slashthem", 1, 20, 1),
      Spills(),
      // An appetite that runs out, so that the order of the stacks matters.
      Zaps(
          1,
          R"("piles": [{"items": [{"name": "scroll of mail"}, {"name": "scroll of light", "quantity": 390, "buc": "cursed", "copies": 4}, {"name": "apple", "copies": 9}]}])"),
      Zaps(
          4,
          R"("ruleset": "nethack-5.0", "hero": {"luck": -13}, "genocided": ["iron golem"], "piles": [{"items": [{"name": "dagger", "quantity": 20, "buc": "cursed"}, {"name": "boulder", "buc": "cursed", "copies": 6}]}])"),
      Zaps(
          2,
          R"("piles": [{"items": [{"name": "egg", "laid_by_hero": true, "species": "raven"}, {"name": "corpse", "species": "crocodile"}, {"artifact": "Excalibur"}]},
          {"distance": 5, "items": [{"name": "Amulet of Yendor"}]}, {"distance": 11, "items": [{"name": "rock", "quantity": 40}]}, {"distance": 14, "items": [{"name": "ruby"}]}])"),
      R"({"piles": [{"distance": 0, "items": [{"name": "arrow", "quantity": 30}]}, {"distance": 9, "items": [{"name": "apple", "quantity": 30}]}],
          "actions": [{"zap_piles": {"direction": "up"}}, {"zap_piles": {}}, {"zap_piles": {"direction": "down"}}]})"};
  for (const std::string& json : scenarios) ExpectEnginesAgree(json);
}

TEST(BatchEngine, AgreesWithTheSamplerOnWhatIsNotKnown) {
  const std::string stones =
      R"("hero": {"luck_range": {"min": -13, "max": 0}, "carried": ["a gray stone", "a luckstone", "a ruby potion"]})";
  for (const int zaps : {1, 3}) {
    for (const char* const more : {"", R"("ruleset": "xnethack")", R"("ruleset": "slashem")"}) {
      ExpectEnginesAgree(Zaps(zaps, And(kUntidyPiles, more)));
    }
    ExpectEnginesAgree(
        Zaps(zaps, And(stones,
                       R"("piles": [{"items": ["3 gray stones", "9 darts", "a milky potion"]}])")),
        200'000);
    ExpectEnginesAgree(
        Zaps(zaps, R"("ruleset": "xnethack", "piles": [{"items": ["2 fizzy potions", "40 darts",
        {"text": "a bag", "contents": ["3 milky potions", "500 rocks", "a fizzy potion"]}]}])"));
  }
}

TEST(BatchEngine, AgreesWithTheSamplerOnLargeStacks) {
  for (const char* const stack :
       {"9 darts", "10 darts", "11 cursed rocks", "21 rocks", "600 arrows", "999 flint stones",
        "1000 gold pieces", "40000 gold pieces", "3000000 gold pieces", "30 scrolls of mail"}) {
    ExpectEnginesAgree(
        Zaps(3, absl::StrCat(R"("piles": [{"items": [")", stack, R"(", "an uncursed apple"]}])")),
        100'000);
  }
}

TEST(BatchEngine, AgreesWithTheSamplerOnDetailsAndGoals) {
  const std::string piles =
      R"json("piles": [{"items": ["2 unicorn horns", "a +2 dagger", "3 +1 darts", "a ring of hunger",
      "a wand of light (1:5)", "a spellbook of light", "a food ration", "6 cursed apples"]}, {"distance": 8, "items": ["a lamp"]}])json";
  for (const int zaps : {1, 2}) {
    const Scenario scenario = Given(Zaps(zaps, piles));
    const KnownObjects& known = scenario.start.ruleset->known_objects;
    const auto straw = static_cast<int64_t>(
        scenario.start.ruleset->species_names.Find("straw golem").value_or(SpeciesId::kNone));
    const std::vector<Goal> goals = {
        {.items = {{.type = known.magic_marker}}},
        {.items = {{.type = known.magic_marker, .least_charges = 60}}},
        {.items = {{.object_class = ObjectClass::kTool, .buc = Buc::kBlessed}}},
        {.items = {{.object_class = ObjectClass::kWeapon, .least_enchantment = 1, .units = 3}}},
        {.items = {{.object_class = ObjectClass::kRing, .least_enchantment = 2},
                   {.object_class = ObjectClass::kFood, .units = 3}},
         .values = {{FindTally("golem"), {{kNoValue, kNoValue}}}}},
        {.values = {{FindTally("golem"), {{straw, straw}}}}},
        {.values = {{FindTally("golems"), {{1, INT64_MAX}}},
                    {FindTally("stacks"), {{0, 3}, {7, 7}}, /*negated=*/true}}},
        {.values = {{FindTally("units"), {{kNoValue, 12}}}}}};
    for (size_t i = 0; i < goals.size(); ++i) {
      const Tally goal = TallyOf(absl::StrCat("goal ", i), goals[i]);
      EXPECT_EQ(Count(scenario, {.tallies = {&goal}, .trials = 20'000})[0].size(), 2) << goal.name;
      ExpectEnginesAgree(scenario, {&goal}, 60'000, piles);
    }
    for (const char* const name : {"items.enchantment", "items.charges", "items.recharged",
                                   "items.times_read", "items.species", "items.name"}) {
      ExpectEnginesAgree(scenario, Named({name}), 60'000, piles);
    }
  }
}

TEST(BatchEngine, CountsMoreSumsThanAWordHasFlags) {
  const Scenario scenario = Given(MixedPiles());
  std::vector<Tally> goals;
  std::vector<const Tally*> tallies = Named({"items.name"});
  for (int units = 1; units <= 40; ++units) {
    goals.push_back(
        TallyOf("weapons", {.items = {{.object_class = ObjectClass::kWeapon, .units = units}}}));
  }
  for (const Tally& goal : goals) tallies.push_back(&goal);
  ExpectEnginesAgree(scenario, tallies, 20'000, "the seven piles");
}

TEST(BatchEngine, AgreesWithTheSamplerOnRandomPiles) {
  int compared = 0;
  for (int seed = 0; seed < 150; ++seed) {
    v1::Scenario message = RandomScenario(seed);
    message.clear_actions();
    for (int zap = 0; zap <= seed % 3; ++zap) message.add_actions()->mutable_zap_piles();
    const Scenario scenario = Given(message);
    if (!BuildOutcomeTables(scenario).ok()) continue;
    ExpectEnginesAgree(scenario, OfPiles(Engine::kAuto, 0).tallies, 8000, api::WriteJson(message));
    ++compared;
  }
  EXPECT_GT(compared, 50);
}

// The batch engine has trials enough to show what the sampler's couldn't.
TEST(BatchEngine, AgreesWithExactOdds) {
  constexpr uint64_t kTrials = 4'000'000;
  for (
      const std::string& json :
      {Zaps(
           1,
           R"("piles": [{"items": ["3 milky potions", "a fizzy potion", "12 darts"]}, {"distance": 9, "items": ["a jade ring"]}])"),
       Zaps(
           4,
           R"("hero": {"luck_range": {}}, "piles": [{"distance": 7, "items": ["25 blessed rocks"]}])")}) {
    const Scenario scenario = Given(json);
    const std::vector<const Tally*> tallies = Named({"items.name", "items.quantity", "golem"});
    const OddsAnswer exact = ComputeOdds(scenario, {tallies}).value();
    ASSERT_EQ(exact.trials, 0) << json;
    std::vector<Counts> counts =
        Count(scenario, {.tallies = tallies, .trials = kTrials, .engine = Engine::kBatch});
    for (size_t i = 0; i < tallies.size(); ++i) {
      for (const ValueOdds& entry : exact.tallies[i].values) {
        const double mean = entry.expected * kTrials;
        EXPECT_NEAR(counts[i][entry.value], mean, 5 * std::sqrt(mean) + 3)
            << tallies[i]->name << " " << entry.value << " of " << json;
      }
      EXPECT_EQ(counts[i].size(), exact.tallies[i].values.size());
    }
  }
}

// Skipping a detail that matters would be silent, so each is turned on in turn.
TEST(BatchEngine, NeedsNoOtherDetail) {
  for (const std::string_view game : RulesetNames()) {
    const Scenario scenario = Given(MixedPiles(game, 1, 1, 1));
    const OutcomeTables lasting = BuildOutcomeTables(scenario).value();
    for (const Detail detail : {Detail::kRingEnchantment, Detail::kCharges, Detail::kRecharged,
                                Detail::kItemSpecies, Detail::kFinish, Detail::kHaze}) {
      const absl::StatusOr<OutcomeTables> detailed = BuildOutcomeTables(scenario, {}, {detail});
      ASSERT_TRUE(detailed.ok()) << game << " " << Index(detail);
      EXPECT_TRUE(detailed->kinds == lasting.kinds && detailed->alias == lasting.alias &&
                  detailed->results == lasting.results)
          << game << " " << Index(detail);
    }
  }
}

TEST(BatchEngine, SaysWhyItDidNotRun) {
  const auto why = [](const std::string& json, const std::string& tally) {
    const Tallies tallies = Simulate(Given(json), {.tallies = Named({tally}), .trials = 1}).value();
    EXPECT_EQ(tallies.engine == Engine::kBatch, tallies.why_not_batch.empty());
    return tallies.why_not_batch;
  };
  EXPECT_EQ(why(MixedPiles("nethack-3.6", 1000), "golem"), "");
  EXPECT_EQ(why(Zaps(3, R"("piles": [{"items": ["1000 rocks"]}])"), "units"), "");
  EXPECT_THAT(why(MixedPiles(), "hero.form"), HasSubstr("can't count hero.form"));
  EXPECT_THAT(why(Zaps(1, R"("monster": {"species": "newt", "distance": 2})"), "golem"),
              HasSubstr("monsters in the beam's way"));
  const std::string hoard = Zaps(2, R"("piles": [{"items": ["100000000 gold pieces"]}])");
  EXPECT_THAT(why(hoard, "units"), HasSubstr("millions of units"));
  EXPECT_EQ(Simulate(Given(hoard), OfPiles(Engine::kBatch, 1)).status().code(),
            absl::StatusCode::kFailedPrecondition);
}

// The chance of each thing that a hit can do, but for what a shudder leaves.
auto HitsOn(const Item& start, World& world) {
  std::map<std::tuple<bool, bool, ObjectId, Material, int, int, int>, double> chances;
  Item item;
  Hit hit;
  const auto rule = [&](Dice& dice) {
    Play play(world, dice);
    hit = HitStack(item = start, {}, play);
    if (!hit.affected() || hit.shuddered()) item = {};
  };
  Enumerator({}, 1'000'000).Run(rule, [&](double probability) {
    chances[{hit.affected(), hit.shuddered(), item.type, item.material, item.quantity,
             item.enchantment, item.charges}] += probability;
  });
  return chances;
}

TEST(StandIn, FaresAsTheStackItselfDoes) {
  for (const std::string_view game : RulesetNames()) {
    World world = Given(MixedPiles(game)).start;
    const Ruleset& ruleset = *world.ruleset;
    for (size_t row = 1; row < ruleset.objects.size(); ++row) {
      Item item = world.NewItem(static_cast<ObjectId>(row));
      item.quantity = ruleset[item.type].Is(Tag::kStackable) ? 3 : 1;
      item.enchantment = ruleset[item.type].Is(Tag::kEnchantable) ? 2 : 0;
      item.charges = ruleset[item.type].Is(Tag::kCharged) ? 4 : 0;
      EXPECT_TRUE(HitsOn(item, world) == HitsOn(StandInFor(item, ruleset), world))
          << game << " " << ruleset[item.type].name;
    }
  }
}

TEST(LaneCounter, CountsAsAPlainLoopDoesOnEveryTarget) {
  constexpr size_t kLanes = 2048;
  LaneRows row(1, kLanes);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const uint32_t high : {6, 37, 133, 134, 70'000}) {
      const BitField field{high % 2 == 0 ? 0 : 3, (1 << 20) - 1};
      LaneCounter counter(field, 5, high);
      Dice dice(1, high);
      Counts expected;
      // Enough of one value to overflow the planes several times.
      for (int round = 0; round < 400; ++round) {
        const size_t lanes = round % 2 == 0 ? kLanes : dice.Between(0, kLanes);
        for (size_t lane = 0; round % 50 < 2 && lane < kLanes; ++lane) {
          const uint32_t value =
              round < 100 ? dice.Between(0, static_cast<int>(high) - 1) : high - 1;
          row[0][lane] = value << field.shift | 1U << 31;
        }
        Counts of_round;
        for (size_t lane = 0; round < 100 && lane < lanes; ++lane)
          ++of_round[field.Of(row[0][lane])];
        if (round >= 100) of_round[high - 1] = lanes;
        for (const auto& [value, count] : of_round) {
          if (value >= 5) expected[value] += count;
        }
        counter.Add(row[0], lanes);
      }
      Counts counts;
      counter.Drain([&](uint32_t value, uint64_t count) { counts[value] += count; });
      EXPECT_EQ(counts, expected) << hwy::TargetName(target) << " " << high;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace polyrules
