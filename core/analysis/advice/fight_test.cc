#include "core/analysis/advice/fight.h"

#include <numeric>
#include <string>

#include "core/analysis/advice/foe.h"
#include "core/analysis/advice/monster_blows.h"
#include "core/rules/apply.h"
#include "core/rules/hero/armor_class.h"
#include "testing/heroes.h"

namespace polyrules {
namespace {

constexpr const char* kWeakHero = R"(c - an uncursed +0 plate mail (being worn)
Agent the Stripling  St:17 Dx:12 Co:8 In:8 Wi:9 Ch:7 Lawful
Dlvl:9 $:12 HP:5(18) Pw:2(2) AC:3 Xp:2/25 T:3000)";
constexpr const char* kLateHero = R"(a - the blessed rustproof +2 Magicbane (weapon in hand)
c - a blessed +4 crystal plate mail (being worn)
h - a blessed fireproof +3 pair of speed boots (being worn)
Merlin the Necromancer    St:14 Dx:16 Co:18 In:20 Wi:18 Ch:10 Chaotic
Dlvl:24 $:2341 HP:98(112) Pw:187(203) AC:-22 Xp:17/612345 T:41234)";
constexpr const char* kSword = R"("wielded": {"name": "long sword", "enchantment": 4})";

World PastedHero(std::string_view game, const char* text) {
  v1::Scenario message;
  message.set_ruleset(std::string(game));
  message.set_text(text);
  return Given(message).start;
}

World Fighter(std::string_view game, int hp, int armor_class, const std::string& more = kSword) {
  World world = Given(Scene(game, And(absl::StrCat(R"("max_hp": )", hp), more), "")).start;
  world.hero.protection += ArmorClass(world) - armor_class;
  return world;
}

SpeciesId SpeciesIn(const World& world, const std::string& name) {
  return world.ruleset->species_names.Find(name).value();
}

FightRating Rated(const World& world, const std::string& name) {
  const Interrupt never;
  BudgetedEnumerator enumerator({}, 10'000'000, never);
  const FightRating rating = RateFight(world, SpeciesIn(world, name), enumerator);
  EXPECT_FALSE(enumerator.is_spent());
  return rating;
}

std::vector<double> BlowsOf(const World& world, const std::string& name, int level) {
  const Interrupt never;
  BudgetedEnumerator enumerator({}, 10'000'000, never);
  return DamageOfMove({.species = SpeciesIn(world, name), .level = level}, world, enumerator);
}

TEST(MonsterBlows, LandByLevelAndArmorClass) {
  // An aim of 10 + 2 + 3 beats 14 of 20 rolls, for 1d3.
  EXPECT_THAT(BlowsOf(Fighter(k36, 50, 2), "paper golem", 3),
              testing::ElementsAre(About(0.3), About(0.7 / 3), About(0.7 / 3), About(0.7 / 3)));
  // The aim is 12 or 11, and only a 3 less a 1 leaves more than 1.
  EXPECT_THAT(BlowsOf(Fighter(k36, 50, -2), "paper golem", 3),
              testing::ElementsAre(About(0.475), About(0.525 * 5 / 6), About(0.525 / 6)));
}

TEST(MonsterBlows, HugOnlyAfterTwoHits) {
  // Two claws of 1d4, and a hug of 6.
  const std::vector<double> damage = BlowsOf(Fighter(k36, 50, 0), "rope golem", 4);
  EXPECT_THAT(std::accumulate(damage.begin() + 8, damage.end(), 0.0), About(13.0 / 20 * 13 / 21));
  EXPECT_EQ(damage[5] + damage[6] + damage[7], 0);
}

TEST(Fight, AWeakHeroDiesAndAStrongOneDoesNot) {
  for (const std::string_view game : RulesetNames()) {
    SCOPED_TRACE(game);
    const FightRating weak = Rated(PastedHero(game, kWeakHero), "iron golem");
    EXPECT_GT(weak.death, 0.9999);
    EXPECT_NEAR(weak.hp_lost, 5, 0.001);
    EXPECT_NEAR(weak.turns, 2, 0.001);
    const FightRating strong = Rated(PastedHero(game, kLateHero), "paper golem");
    EXPECT_LT(strong.death, 1e-9);
    EXPECT_LT(strong.hp_lost, 5);
  }
}

TEST(Fight, MoreHitPointsAndBetterArmorAreSafer) {
  for (const std::string_view game : RulesetNames()) {
    for (const char* foe : {"iron golem", "flesh golem", "skeleton"}) {
      SCOPED_TRACE(absl::StrCat(std::string(game), " ", foe));
      const auto death = [&](int hp, int armor_class) {
        return Rated(Fighter(game, hp, armor_class), foe).death;
      };
      for (int hp = 10; hp < 200; hp += 20) EXPECT_LE(death(hp + 20, 0), death(hp, 0) + 1e-9);
      for (int ac = 10; ac > -30; ac -= 4) EXPECT_LE(death(40, ac - 4), death(40, ac) + 1e-9);
      EXPECT_LT(death(200, -30), death(10, 10) - 0.5);
    }
  }
}

TEST(Fight, IsLostByAHeroWhoCannotHurtTheFoe) {
  const FightRating rating = Rated(Fighter(k36, 1'000'000, 0, As("floating eye")), "paper golem");
  EXPECT_EQ(rating.death, 1);
  EXPECT_NEAR(rating.turns, 300, 1e-3);
}

TEST(Fight, CountsARoundThatPetrifiesAsADeath) {
  EXPECT_GT(Rated(Fighter(k36, 500, 0, ""), "cockatrice").death, 0.99);
  EXPECT_LT(Rated(Fighter(k36, 500, 0), "cockatrice").death, 1e-6);
}

TEST(Fight, EqualsFightsThatArePlayedOut) {
  constexpr int kFights = 4000;
  constexpr int kHp = 60;
  const World start = Fighter(k36, kHp, 0);
  const Foe foe = FoeOfSpecies(SpeciesIn(start, "stone golem"), start);
  ASSERT_GE(foe.monster.level, 11);  // So it never misses.
  FightRating played;
  for (int fight = 0; fight < kFights; ++fight) {
    World world = start;
    Dice dice(1, fight);
    Play play(world, dice);
    const Monster& golem = world.monsters[Introduce(foe, world)];
    int hp = kHp;
    for (int turn = 1; hp > 0 && golem.IsAlive(); ++turn) {
      played.turns += 1.0 / kFights;
      if (turn % 2 == 0) hp -= dice.Roll(3, 8);
      if (hp > 0) Apply(Strike{}, play);
    }
    played.death += hp > 0 ? 0 : 1.0 / kFights;
    played.hp_lost += (static_cast<double>(kHp) - std::max(hp, 0)) / kFights;
  }
  const FightRating rated = Rated(Fighter(k36, kHp, 0), "stone golem");
  EXPECT_THAT(rated.death, testing::AllOf(testing::Gt(0.02), testing::Lt(0.98)));
  EXPECT_NEAR(rated.death, played.death, 0.03);
  EXPECT_NEAR(rated.hp_lost, played.hp_lost, 0.6);
  EXPECT_NEAR(rated.turns, played.turns, 0.15);
}

}  // namespace
}  // namespace polyrules
