
#include "core/analysis/advice/pet_policy.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "core/analysis/advice/pet_gear.h"
#include "core/analysis/advice/short_rule.h"
#include "core/chance/enumerator.h"
#include "core/rules/apply.h"
#include "gtest/gtest.h"
#include "testing/scenarios.h"

namespace polyrules {
namespace {

constexpr const char* kDog = R"("species": "dog")";
constexpr const char* kArmoredSoldier = R"("species": "soldier", "wielded": {"name": "spear"},
    "worn": [{"name": "ring mail"}, {"name": "low boots"}], "carried": [{"name": "plate mail"}])";

Scenario WithPet(std::string_view game, const std::string& pet) {
  return Given(absl::StrCat(R"({"ruleset": ")", std::string(game),
                            R"(", "monster": {"tame": true, )", pet, "}}"));
}

// Leaves about ten, so that every sequence of tries can be played.
void GenocideMost(World& world) {
  const Ruleset& ruleset = *world.ruleset;
  for (size_t i = 1; i < ruleset.species.size(); ++i) {
    const std::string_view name = ruleset.species[i].name;
    const bool spared = i % (ruleset.species.size() / 5) == 0 || name == "dog" ||
                        name == "soldier" || name == "gray dragon" || name == "vampire" ||
                        name == "vampire bat" || name == "brown mold" || name == "red dragon";
    if (!spared) world.genocided.Add(static_cast<SpeciesId>(i));
  }
}

// Plays every branch of every try on whole worlds, and holds the policy to the best choice at each
// point.
class BruteForce {
 public:
  BruteForce(const PetPolicy& policy, Details details, bool must_walk)
      : policy_(policy), details_(details), must_walk_(must_walk) {}

  double Best(const World& from, int tries_left) const {
    const Monster& pet = from.monsters[0];
    const double kept = policy_.values().Of(pet);
    if (tries_left == 0 || !IsStillPet(pet)) return kept;
    if (must_walk_ && (*from.ruleset)[pet.species].speed == 0) {
      EXPECT_FALSE(policy_.ShouldChange(pet, tries_left, from.monster_items));
      return kept;
    }
    World world;
    std::vector<std::pair<World, double>> ends;
    Enumerator enumerator(tries_left > 1 ? details_ : Details(), INT64_MAX / 2);
    enumerator.Run(
        [&](Dice& dice) {
          world = from;
          Play play(world, dice);
          Apply(PolymorphMonster{policy_.source()}, play);
        },
        [&](double probability) {
          // Each genocided species is a path of its own to the same failure.
          const auto same = std::ranges::find_if(ends, [&](const auto& end) {
            return end.first.monsters == world.monsters && end.first == world;
          });
          (same == ends.end() ? ends.emplace_back(world, 0) : *same).second += probability;
        });
    double changed = 0;
    for (const auto& [end, probability] : ends)
      changed += probability * (Best(end, tries_left - 1) - CostOfGear(from, end));
    EXPECT_EQ(policy_.ShouldChange(pet, tries_left, from.monster_items), changed > kept + 1e-9);
    EXPECT_NEAR(policy_.Value(pet, tries_left, from.monster_items), std::max(kept, changed), 1e-9);
    return std::max(kept, changed);
  }

 private:
  double CostOfGear(const World& from, const World& end) const {
    double cost = 0;
    for (const Item& item : from.monster_items) {
      if (std::ranges::count(end.monster_items, item.id, &Item::id) == 0)
        cost += policy_.values().OfGear(item.id);
    }
    return cost;
  }

  const PetPolicy& policy_;
  Details details_;
  bool must_walk_;
};

PetPolicy Solved(const World& start, Source source, int tries, Approach approach = {}) {
  PetValues values = PetValues::ByDifficulty(*start.ruleset);
  values.loss = -5;
  for (const size_t i : GearOfPet(start)) values.gear.emplace_back(start.monster_items[i].id, 1.5);
  return PetPolicy::Solve(start, source, values, tries, {}, approach).value();
}

void ExpectBruteForce(const World& start, Source source, int tries, Details details = {},
                      Approach approach = {}) {
  const PetPolicy policy = Solved(start, source, tries, approach);
  const PetOutlook outlook = OutlookInChain(policy);
  EXPECT_NEAR(BruteForce(policy, details, approach == Approach::kOnFoot).Best(start, tries),
              outlook.value.value - outlook.gear_cost.value, 1e-9);
}

TEST(PetPolicy, EqualsBruteForceWhereverItClaimsToBeExact) {
  for (const std::string_view game : RulesetNames()) {
    for (const char* pet : {kDog, R"("species": "vampire")",
                            R"("species": "soldier", "worn": [{"name": "amulet of life saving"},
                 {"name": "kicking boots"}, {"name": "elven cloak"}])",
                            R"("species": "soldier", "worn": [{"name": "red dragon scales"}])"}) {
      Scenario scenario = WithPet(game, pet);
      GenocideMost(scenario.start);
      const int tries = IsChainExact(scenario, 3) ? 3 : 1;
      for (const Source source : {Source::kWand, Source::kSpell, Source::kTrap}) {
        SCOPED_TRACE(absl::StrCat(std::string(game), " ", pet, " ", Index(source)));
        ExpectBruteForce(scenario.start, source, tries);
      }
    }
  }
}

TEST(PetPolicy, EqualsBruteForceWithSpareArmor) {
  for (const std::string_view game : RulesetNames()) {
    SCOPED_TRACE(game);
    Scenario scenario = WithPet(game, kArmoredSoldier);
    GenocideMost(scenario.start);
    ExpectBruteForce(scenario.start, Source::kWand, IsChainExact(scenario, 3) ? 3 : 1);
  }
}

TEST(PetPolicy, EqualsBruteForceWithoutAWhistle) {
  Scenario scenario = WithPet("nethack-3.6", kDog);
  GenocideMost(scenario.start);
  ExpectBruteForce(scenario.start, Source::kTrap, 3, {}, Approach::kOnFoot);
  const auto value = [&](Source source, Approach approach) {
    return Solved(scenario.start, source, 3, approach).Value(PetChain::kStart, 3);
  };
  EXPECT_LT(value(Source::kTrap, Approach::kOnFoot), value(Source::kTrap, Approach::kWhistled));
  EXPECT_EQ(value(Source::kWand, Approach::kOnFoot), value(Source::kWand, Approach::kWhistled));
}

TEST(PetPolicy, LosesTheGearThatItPredicts) {
  const Scenario scenario = WithPet("nethack-3.6", kArmoredSoldier);
  const PetPolicy policy = Solved(scenario.start, Source::kWand, 6);
  const PetOutlook predicted = OutlookInChain(policy);
  const PetOutlook played = SampleOutlook(policy, scenario, 1, {.steps = 3'000'000}).value();
  ASSERT_EQ(predicted.gear.size(), 4);
  EXPECT_GT(predicted.gear[0].destroyed.value, 0.3);
  EXPECT_NEAR(played.value.value, predicted.value.value, 0.1);
  EXPECT_NEAR(played.gear_cost.value, predicted.gear_cost.value, 0.03);
  for (size_t i = 0; i < predicted.gear.size(); ++i) {
    EXPECT_NEAR(played.gear[i].destroyed.value, predicted.gear[i].destroyed.value, 0.01);
    EXPECT_NEAR(played.gear[i].dropped.value, predicted.gear[i].dropped.value, 0.01);
  }
}

TEST(RuleInShort, IsTheWholeRuleWithTheFewestExceptions) {
  const PetPolicy policy = Solved(WithPet("nethack-3.6", kArmoredSoldier).start, Source::kWand, 4);
  const auto states = policy.chain().states();
  size_t exceptions = 0;
  for (int left = 1; left <= policy.tries(); ++left) {
    const auto exceptions_to = [&](double bound) {
      std::vector<uint32_t> found;
      for (uint32_t i = PetChain::kStart; i < states.size(); ++i) {
        if (!states[i].is_final && policy.ShouldChange(i, left) == (policy.Value(i, 0) >= bound))
          found.push_back(i);
      }
      return found;
    };
    const ShortRule rule = RuleInShort(policy, left);
    std::vector<uint32_t> named = rule.also_kept;
    named.insert(named.end(), rule.also_changed.begin(), rule.also_changed.end());
    std::ranges::sort(named);
    exceptions += named.size();
    EXPECT_EQ(named, exceptions_to(rule.keep_from.value_or(-1)));
    for (int bound = 0; bound < 40; ++bound) EXPECT_GE(exceptions_to(bound).size(), named.size());
  }
  EXPECT_GT(exceptions, 0);
}

TEST(PetChain, IsNotExactIfACurseMayKeepSpareArmorOff) {
  const auto is_exact = [](const std::string& buc, const std::string& spare) {
    return IsChainExact(
        WithPet("nethack-3.6",
                absl::StrCat(R"("species": "soldier", "worn": [{"name": "ring mail", "buc": ")",
                             buc, R"("}], "carried": [{"name": ")", spare, R"("}])")),
        2);
  };
  EXPECT_FALSE(is_exact("unknown", "plate mail"));
  EXPECT_TRUE(is_exact("cursed", "plate mail"));
  EXPECT_TRUE(is_exact("unknown", "low boots"));
}

TEST(PetPolicy, EqualsBruteForceThatRollsHitPointsAndSex) {
  for (const std::string_view game : RulesetNames()) {
    SCOPED_TRACE(game);
    Scenario scenario = WithPet(game, kDog);
    GenocideMost(scenario.start);
    ExpectBruteForce(scenario.start, Source::kWand, 2,
                     {Detail::kMonsterHitPoints, Detail::kMonsterSex});
  }
}

TEST(PetPolicy, EqualsBruteForceOverEverySpecies) {
  ExpectBruteForce(WithPet("nethack-3.6", kDog).start, Source::kWand, 2);
}

TEST(PetPolicy, AchievesWhatItPredictsInEveryGame) {
  for (const std::string_view game : RulesetNames()) {
    const Scenario scenario = WithPet(game, kDog);
    for (const Source source : {Source::kWand, Source::kTrap}) {
      SCOPED_TRACE(absl::StrCat(std::string(game), " ", Index(source)));
      const PetPolicy policy = Solved(scenario.start, source, 6);
      const PetOutlook predicted = OutlookInChain(policy);
      const PetOutlook played = SampleOutlook(policy, scenario, 1, {.steps = 3'000'000}).value();
      const auto width = [](const Figure& figure) {
        return figure.interval->high - figure.interval->low;
      };
      EXPECT_NEAR(played.value.value, predicted.value.value, width(played.value));
      EXPECT_NEAR(played.loss.value, predicted.loss.value, width(played.loss));
      const std::vector<double> ends = policy.Follow().ends;
      EXPECT_NEAR(std::accumulate(ends.begin(), ends.end(), 0.0), 1, 1e-9);
    }
  }
}

TEST(PetPolicy, KeepsAFormThatCannotBeChanged) {
  const World start = WithPet("nethack-3.6", R"("species": "baby gray dragon")").start;
  const PetPolicy policy = Solved(start, Source::kWand, 10);
  EXPECT_TRUE(policy.chain().states()[PetChain::kStart].is_final);
  EXPECT_FALSE(policy.ShouldChange(start.monsters[0], 10));
}

TEST(PetPolicy, StopsWhenInterruptedOrOverBudget) {
  const World start = WithPet("nethack-3.6", kDog).start;
  const auto code = [&](const StepBudget& budget) {
    return PetPolicy::Solve(start, Source::kWand, PetValues::ByDifficulty(*start.ruleset), 5,
                            budget)
        .status()
        .code();
  };
  EXPECT_EQ(code({.steps = 1000}), absl::StatusCode::kResourceExhausted);
  EXPECT_EQ(code({.interrupt = [] { return true; }}), absl::StatusCode::kCancelled);
}

}  // namespace

}  // namespace polyrules
