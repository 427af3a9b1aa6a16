#include <string>
#include <tuple>
#include <vector>

#include "core/rules/hero/load.h"
#include "testing/heroes.h"
// What a hero can do in a form, and what befalls one, where no observed case goes.

namespace polyrules {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kPray = R"({"pray": {}})";
constexpr const char* kEat = R"({"eat": {}})";
constexpr const char* kLay = R"({"lay_egg": {}})";
constexpr const char* kHorn = R"({"use_horn": {}})";
constexpr const char* kCure = R"({"cure_lycanthropy": {}})";
constexpr const char* kFemale = R"("gender": "female")";
constexpr const char* kSword = R"("wielded": {"name": "long sword"})";
constexpr const char* kBall = R"("carried": [{"name": "heavy iron ball", "chained": true}])";

std::string Carrying(const std::string& name, const std::string& more = "") {
  return R"("carried": [{)" + And(R"("name": ")" + name + '"', more) + "}]";
}

TEST(Prayer, EndsAFormWithoutHandsAndNoOther) {
  EXPECT_EQ(After(k36, As("jackal"), kPray).Read("hero.form"), "natural");
  EXPECT_EQ(After(k36, As("troll"), kPray).Read("hero.form"), "troll");
  EXPECT_TRUE(
      After(k36, As("jackal"), R"({"pray": {"in_gehennom": true}})").WasRefused(Reason::kNoGod));
}

TEST(Prayer, OnlyUncursesTheAmuletOfAnUnchangingHero) {
  const Trial trial = After(
      k36, And(As("jackal"), R"("worn": [{"name": "amulet of unchanging", "buc": "cursed"}])"),
      kPray);
  EXPECT_EQ(trial.Read("hero.form"), "jackal");
  EXPECT_EQ(trial.world.hero.pack.at(0).buc, Buc::kUncursed);
}

TEST(Prayer, UndoesAnUndeadFormByAlignmentEvenIfUnchanging) {
  for (const auto& [alignment, odds] :
       Distribution{{"lawful", 1}, {"neutral", 0.1}, {"chaotic", 0}}) {
    const std::string hero =
        And(As("lich"), Wearing("amulet of unchanging"), R"("alignment": ")" + alignment + '"');
    EXPECT_THAT(OddsOfEvent<FormEnded>(Scene(k36, hero, kPray)), About(odds)) << alignment;
  }
}

TEST(Prayer, CostsAnUndeadD20HitPointsAndKillsAnUnchangingOneInXNetHack) {
  const std::string lich = And(As("lich"), R"("alignment": "lawful")");
  Distribution d20;
  for (int damage = 1; damage <= 20; ++damage) d20[std::to_string(60 - damage)] = 0.05;
  EXPECT_THAT(Exact(Scene(k36, lich, kPray), "hero.hp"), Are(d20));
  EXPECT_TRUE(After(kXNetHack, And(lich, Wearing("amulet of unchanging")), kPray).Had<HeroDied>());
}

TEST(Cures, EndLycanthropyAndTheBeastsForm) {
  for (const char* cure : {kCure, kPray}) {
    const Trial trial = After(k36, And(kWerewolf, As("werewolf")), cure);
    EXPECT_FALSE(trial.world.hero.IsLycanthropic()) << cure;
    EXPECT_EQ(trial.Read("hero.form"), "natural") << cure;
  }
  EXPECT_TRUE(After(k36, "", kCure).WasRefused(Reason::kNoLycanthropy));
}

TEST(Cures, LetAHeroWithControlStayTheBeast) {
  const std::string hero = And(kWerewolf, As("werewolf"), kControl);
  EXPECT_EQ(After(k36, hero, kCure).Read("hero.form"), "werewolf");
  EXPECT_EQ(After(k36, hero, R"({"cure_lycanthropy": {"decline": true}})").Read("hero.form"),
            "natural");
}

TEST(Cures, HurtALycanthropeAndDoNothingForALunatic) {
  const std::string scene = Scene(kSlashEm, R"("race": "lycanthrope")", kCure);
  EXPECT_THAT(Exact(scene, "hero.hp"),
              Are({{"1", 0.2}, {"2", 0.2}, {"3", 0.2}, {"4", 0.2}, {"5", 0.2}}));
  for (const char* attribute : {"hero.str", "hero.con"})
    EXPECT_THAT(Exact(scene, attribute), Are({{"9", 1.0 / 3}, {"10", 1.0 / 3}, {"11", 1.0 / 3}}));
  EXPECT_TRUE(PlayScript(scene).world.hero.IsLycanthropic());
  EXPECT_TRUE(After(kSlashThem, R"("role": "lunatic")", kCure).WasRefused(Reason::kImmune));
}

TEST(Eating, ARingGivesItsIntrinsicOneTimeInThree) {
  for (const auto& [ring, power] : {std::pair{"ring of polymorph", Power::kPolymorphitis},
                                    std::pair{"ring of polymorph control", Power::kControl}}) {
    const std::string scene = Scene(
        k36, And(As("xorn"), Carrying(ring)), kEat,
        absl::StrCat(R"("shuffled_materials": [{"material": "gold", "name": ")", ring, "\"}]"));
    EXPECT_THAT(OddsOfEvent<IntrinsicChanged>(scene), About(1.0 / 3));
    const Hero fed = PlayScript(scene, "y").world.hero;
    EXPECT_TRUE(fed.intrinsics.Has(power));
    EXPECT_THAT(fed.pack, IsEmpty());
  }
}

TEST(Eating, AnAmuletHasItsEffectOneTimeInFive) {
  EXPECT_THAT(OddsOf(Scene(k36, And(As("xorn"), Carrying("amulet of change")), kEat),
                     "hero.natural_gender"),
              Are({{"female", 0.2}, {"male", 0.8}}));
  EXPECT_THAT(
      OddsOf(Scene(k36, And(As("xorn"), Carrying("amulet of unchanging")), kEat), "hero.form"),
      Are({{"natural", 0.2}, {"xorn", 0.8}}));
}

TEST(Eating, MetalNeedsAMetallivoreAndARustMonsterTakesOnlyIron) {
  for (const auto& [form, item, edible] :
       {std::tuple{"xorn", "ring of teleportation", true},
        std::tuple{"xorn", "ring of levitation", false},
        std::tuple{"rust monster", "ring of teleportation", false},
        std::tuple{"rust monster", "amulet of change", true},
        std::tuple{"troll", "amulet of change", false}}) {
    EXPECT_EQ(After(k36, And(As(form), Carrying(item)), kEat).WasRefused(Reason::kNotEdible),
              !edible)
        << form << ", " << item;
  }
}

TEST(Eating, AMimicBreaksTheConductUnlessTheHeroIsUnchanging) {
  constexpr const char* kMimic = R"({"eat": {"corpse": "small mimic"}})";
  EXPECT_FALSE(After(k36, "", kMimic).world.polyselfless);
  EXPECT_TRUE(After(k36, Wearing("amulet of unchanging"), kMimic).world.polyselfless);
}

TEST(Eating, AChameleonPolymorphsButASandestinDoesNot) {
  for (const auto& [game, meat, polymorphs] :
       {std::tuple{k36, "chameleon", true}, std::tuple{k36, "doppelganger", true},
        std::tuple{k36, "sandestin", false}, std::tuple{k50, "genetic engineer", true},
        std::tuple{kSlashEm, "genetic engineer", true}}) {
    const Trial trial = After(game, "", absl::StrCat(R"({"eat": {"corpse": ")", meat, R"("}})"));
    EXPECT_EQ(trial.Read("hero.form") != "natural", polymorphs) << meat;
  }
  EXPECT_TRUE(After(k36, Carrying("tin", R"("species": "chameleon")"), kEat).Had<FormTaken>());
}

TEST(Eating, EachMealLengthensADoppelgangersForm) {
  constexpr const char* kMeal = R"({"eat": {"corpse": "troll"}})";
  EXPECT_EQ(After(kSlashEm, R"("race": "doppelganger")", And(kMeal, kMeal, Naming("troll")))
                .Read("hero.turns_left"),
            "2000");
}

TEST(Eggs, AFemaleFormLaysOneForEightyNutrition) {
  const Trial trial = After(k36, And(kFemale, As("cockatrice"), R"("nutrition": 80)"), kLay);
  const Item& egg = trial.world.piles.at(0).items.at(0);
  EXPECT_EQ(trial.Name(egg.species), "cockatrice");
  EXPECT_TRUE(egg.laid_by_hero);
  EXPECT_EQ(trial.world.hero.nutrition, 0);
  EXPECT_TRUE(After(k36, And(kFemale, As("cockatrice"), R"("nutrition": 79)"), kLay)
                  .WasRefused(Reason::kTooHungry));
  EXPECT_TRUE(After(k36, As("cockatrice"), kLay).WasRefused(Reason::kWrongForm));
  EXPECT_TRUE(After(k36, And(kFemale, As("jackal")), kLay).WasRefused(Reason::kWrongForm));
}

TEST(Eggs, AQueensIsAQueensOnceInSeventySeven) {
  for (const auto& [noble, commoner] :
       {std::pair{"queen bee", "killer bee"}, std::pair{"winged gargoyle", "gargoyle"}}) {
    EXPECT_THAT(
        Exact(Scene(k36, And(kFemale, As(noble)), kLay),
              [](const Trial& t) { return t.Name(t.All<ItemCreated>().at(0).item.species); }),
        Are({{noble, 1.0 / 77}, {commoner, 76.0 / 77}}));
  }
}

TEST(Eggs, SeaMonstersNeedWaterAndEelsNeverLayOutsideThe34Family) {
  constexpr const char* kSpawn = R"({"lay_egg": {"under_water": true}})";
  for (const auto& [game, form, action, lays] :
       {std::tuple{k36, "shark", kLay, false}, std::tuple{k36, "shark", kSpawn, true},
        std::tuple{k36, "giant eel", kSpawn, false}, std::tuple{k34, "giant eel", kLay, true}})
    EXPECT_EQ(After(game, And(kFemale, As(form)), action).Had<ItemCreated>(), lays) << form;
}

TEST(Bonds, ANymphShedsTheBallAtWill) {
  constexpr const char* kShed = R"({"shed_ball": {}})";
  EXPECT_FALSE(After(k36, And(As("wood nymph"), kBall), kShed).world.hero.pack.at(0).chained);
  EXPECT_TRUE(After(k36, And(As("troll"), kBall), kShed).world.hero.pack.at(0).chained);
  EXPECT_TRUE(After(k36, As("wood nymph"), kShed).WasRefused(Reason::kNotChained));
}

TEST(Bonds, AmorphousWhirlyAndUnsolidFormsSlipOut) {
  for (const std::string form : {"gray ooze", "dust vortex", "fire elemental", "jackal"}) {
    const Hero hero =
        After(k36, And(kControl, kBall, R"("restraint": "web")"), Naming(form)).world.hero;
    EXPECT_EQ(hero.pack.at(0).chained, form == "jackal") << form;
    EXPECT_EQ(hero.restraint == Restraint::kWeb, form == "jackal") << form;
  }
}

TEST(Horn, CuresOneTroubleWithTheOddsOfAnUncursedHorn) {
  const std::string sick = And(As("white unicorn"), R"("afflictions": ["illness"])");
  // It cures 0 to 2d2 - 1 troubles, so none with odds 1/4 * 1/2 + 1/2 * 1/3 + 1/4 * 1/4.
  for (const auto& [game, odds] :
       {std::pair{k36, 31.0 / 48}, std::pair{k50, 31.0 / 48}, std::pair{kSlashEm, 0.3}})
    EXPECT_THAT(Exact(Scene(game, sick, kHorn), "hero.sick")["false"], About(odds)) << game;
  EXPECT_TRUE(After(k36, As("pony"), kHorn).WasRefused(Reason::kWrongForm));
}

TEST(Horn, RestoresAttributesOutsideThe50Family) {
  const std::string drained = And(As("white unicorn"), R"("peak_attributes": {"dex": 18})");
  EXPECT_THAT(Exact(Scene(k36, drained, kHorn), "hero.dex"),
              Are({{"14", 17.0 / 48}, {"15", 17.0 / 48}, {"16", 11.0 / 48}, {"17", 3.0 / 48}}));
  EXPECT_THAT(Exact(Scene(k50, drained, kHorn), "hero.dex"), Are({{"14", 1}}));
}

std::vector<Blow> BlowsAtACockatrice(std::string_view game, const std::string& hero) {
  std::vector<Blow> blows;
  for (const AttackMade& attack : After(game, hero, R"({"attack": {}})").All<AttackMade>())
    blows.push_back(attack.blow);
  return blows;
}

TEST(Attacks, BareFleshOnAPetrifierStonesTheHero) {
  using enum Blow;
  EXPECT_THAT(BlowsAtACockatrice(k36, ""), ElementsAre(kStonesHero));
  EXPECT_THAT(BlowsAtACockatrice(k36, And(As("troll"), kSword, Wearing("leather gloves"))),
              ElementsAre(kMade, kMade, kStonesHero));
  EXPECT_THAT(BlowsAtACockatrice(k36, As("xorn")), ElementsAre(kMade, kMade, kMade, kMade));
  EXPECT_TRUE(After(k36, As("jackal"), R"({"attack": {}})").Had<HeroDied>());
  EXPECT_EQ(After(kSlashThem, As("jackal"), R"({"attack": {}})").Read("hero.stoning"), "7");
}

TEST(Attacks, InSlashEmAnyArmedFormHoldsBackButForKicksAndHugs) {
  using enum Blow;
  EXPECT_THAT(BlowsAtACockatrice(kSlashEm, And(As("troll"), kSword)), ElementsAre(kMade, kSkipped));
  EXPECT_THAT(BlowsAtACockatrice(kSlashEm, As("troll")), ElementsAre(kStonesHero));
  EXPECT_THAT(BlowsAtACockatrice(kSlashEm, And(As("owlbear"), kSword)),
              ElementsAre(kMade, kStonesHero));
  EXPECT_THAT(BlowsAtACockatrice(kSlashEm, And(As("mountain centaur"), kSword)),
              ElementsAre(kMade, kStonesHero));
}

TEST(Attacks, AWieldedCockatriceCorpseNeedsAnAttackThatUsesTheWeapon) {
  const std::string armed =
      And(Wearing("leather gloves"), R"("wielded": {"name": "corpse", "species": "cockatrice"})");
  for (const auto& [form, blow] :
       {std::pair{"troll", Blow::kStonesTarget}, std::pair{"tengu", Blow::kMade}}) {
    const Trial trial = After(k36, And(As(form), armed), R"({"attack": {"species": "jackal"}})");
    EXPECT_EQ(trial.All<AttackMade>().at(0).blow, blow) << form;
  }
}

TEST(Strangulation, KillsOnTheSixthTurnUnlessTheAmuletComesOff) {
  const std::string hero = Carrying("amulet of strangulation");
  constexpr const char* kWear = R"({"wear": {}})";
  EXPECT_FALSE(After(k36, hero, And(kWear, Resting(5))).Had<HeroDied>());
  EXPECT_EQ(After(k36, hero, And(kWear, Resting(6))).All<HeroDied>().at(0).cause,
            Cause::kStrangulation);
  EXPECT_FALSE(
      After(k36, hero, And(kWear, Resting(5), R"({"remove": {}})", Resting(9))).Had<HeroDied>());
}

TEST(Stoning, NeverShortensParalysis) {
  const Trial trial = After(k36, R"("countdowns": [{"affliction": "stoning", "turns_left": 3},
                                                   {"affliction": "paralysed", "turns_left": 9}])",
                            Resting(1));
  EXPECT_EQ(trial.world.hero.TurnsLeft(Affliction::kParalysed), 8);
}

TEST(Exercise, AFormAbusesConstitutionAndExercisesWisdomAndShockAbusesConstitution) {
  const auto told = [](const std::string& hero, const char* script) {
    std::string words;
    for (const Exercised& one : PlayScript(Scene(k36, hero, kZap), script).All<Exercised>())
      words += (one.abused ? "-" : "+") + std::string(kAttributeNames[Index(one.attribute)]);
    return words;
  };
  EXPECT_EQ(told("", "n"), "-con+wis");
  EXPECT_EQ(told("", "y"), "-con");
  EXPECT_EQ(told(As("troll"), "n"), "+wis");
}

TEST(Exercise, MovesTheCountersOfAShockOrAForm) {
  const auto counter = [](const std::string& scene, const std::string& attribute) {
    return Exact(scene, "hero.exercise." + attribute, {Detail::kExercise});
  };
  const std::string naming_a_troll = Scene(k36, kControl, Naming("troll"));
  EXPECT_THAT(counter(naming_a_troll, "con")["-1"], About(0.8 / 2));
  EXPECT_THAT(counter(naming_a_troll, "wis")["1"], About(0.8 * 4 / 19));
  // In 3.4 only a shock abuses it.
  EXPECT_THAT(counter(Scene(k34, "", kZap), "con")["-1"], About(5.0 / 20 / 2));
}

TEST(Encumbrance, RisesAStepWithEachHalfOfTheCapacity) {
  using enum Encumbrance;
  for (const auto& [weight, expected] :
       {std::pair{100, kUnencumbered}, std::pair{101, kBurdened}, std::pair{149, kBurdened},
        std::pair{150, kStressed}, std::pair{200, kStrained}, std::pair{250, kOvertaxed},
        std::pair{300, kOverloaded}})
    EXPECT_EQ(EncumbranceOf(weight, 100), expected) << weight;
  EXPECT_EQ(EncumbranceOf(2, 1), kOverloaded);
}

TEST(Encumbrance, IsReportedWhenAFormChangesTheCapacity) {
  const LoadChanged load =
      After(k36, And(kControl, Carrying("rock", R"("quantity": 24)")), Naming("jackal"))
          .All<LoadChanged>()
          .at(0);
  EXPECT_EQ(load.capacity, 750 * 300 / 1450);
  EXPECT_EQ(load.weight, 240);
  EXPECT_EQ(load.encumbrance, Encumbrance::kStressed);
}

TEST(Encumbrance, StressStopsEnergyExceptInTheSlashEmFamily) {
  const std::string hero = And(R"("energy": 0)", Carrying("rock", R"("quantity": 150)"));
  EXPECT_EQ(After(k36, hero, Resting(40)).world.hero.energy, 0);
  EXPECT_EQ(After(kSlashEm, hero, Resting(40)).world.hero.energy, 4);
}

TEST(Weight, CountsCorpsesGoldAndBagsOfHolding) {
  const auto weight = [](const std::string& name, const std::string& more) {
    return PackWeight(Given(Scene(k36, Carrying(name, more), "")).start);
  };
  constexpr const char* kRocks = R"("contents": [{"name": "rock", "quantity": 10}])";
  EXPECT_EQ(weight("corpse", R"("species": "jackal")"), 300);
  EXPECT_EQ(weight("statue", R"("species": "troll")"), 1200);
  EXPECT_EQ(weight("gold piece", R"("quantity": 250)"), 3);
  EXPECT_EQ(weight("sack", kRocks), 15 + 100);
  EXPECT_EQ(weight("bag of holding", kRocks), 15 + 50);
  EXPECT_EQ(weight("bag of holding", And(kRocks, R"("buc": "blessed")")), 15 + 25);
  EXPECT_EQ(weight("bag of holding", And(kRocks, R"("buc": "cursed")")), 15 + 200);
}

}  // namespace
}  // namespace polyrules
