// Two weapons, steeds, broken wands, dropping, the trap and outright deaths, where no observed case
// goes.

#include <string>

#include "testing/fights.h"

namespace polyrules {
namespace {

using testing::HasSubstr;

const std::string kPony = Creature("pony", And(Flag("tame"), Flag("ridden")));
const std::string kTwoSwords =
    And(InHand("long sword"), InOffhand("short sword"), Flag("twoweapon"));
constexpr const char* kBreak = R"({"break_wand": {}})";

std::string FaultOf(std::string_view game, const std::string& hero,
                    const std::string& setting = "") {
  return FaultIn(Scene(game, hero, "", setting));
}

std::string WithWand(int charges, const std::string& more = "") {
  return List("carried", Stack("wand of polymorph", And(Field("charges", charges), more)));
}

std::string Meeting(const std::string& doom) { return Do("kill_hero", Field("cause", doom)); }

TEST(TwoWeapons, NeedABodyARoleAndItemsThatAllowThem) {
  const std::string samurai = Field("role", "samurai");
  const auto with = [&](const std::string& offhand) {
    return And(samurai, InHand("long sword"), offhand, Flag("twoweapon"));
  };
  EXPECT_THAT(FaultOf(k34, And(Field("role", "wizard"), kTwoSwords)),
              HasSubstr("hero.twoweapon: this role"));
  EXPECT_THAT(FaultOf(k34, And(samurai, kTwoSwords, Wearing("small shield"))),
              HasSubstr("a shield"));
  EXPECT_THAT(FaultOf(k34, with(InOffhand("dagger", Field("buc", "cursed")))), HasSubstr("cursed"));
  EXPECT_EQ(FaultOf(k36, with(InOffhand("dart"))), "");
  EXPECT_THAT(FaultOf(k50, with(InOffhand("dart"))), HasSubstr("missile"));
  const std::string sting = InOffhand("elven dagger", Field("artifact", "Sting"));
  EXPECT_THAT(FaultOf(k36, with(sting)), HasSubstr("artifact"));
  EXPECT_EQ(FaultOf(kSlashThem, with(sting)), "");
  EXPECT_EQ(FaultOf(kSlashThem, with("")), "");
  const auto archeologist = [](const char* race) {
    return And(Field("role", "archeologist"), Field("race", race), As("ettin"), kTwoSwords);
  };
  EXPECT_THAT(FaultOf(kSlashEm, archeologist("orc")), HasSubstr("in that form"));
  EXPECT_EQ(FaultOf(kSlashThem, archeologist("orc")), "");
}

TEST(TwoWeapons, FallTogetherFromSlipperyFingers) {
  const Trial trial =
      After(k34, And(kTwoSwords, List("afflictions", R"("slippery fingers")")), Resting(1));
  EXPECT_EQ(trial.Read("hero.slot.offhand"), "dropped");
  EXPECT_EQ(trial.Read("hero.twoweapon"), "false");
}

TEST(TwoWeapons, GiveNoPowerFromAnArtifactThatIsOnlyReadied) {
  const std::string magicbane = Stack("athame", Field("artifact", "Magicbane"));
  EXPECT_TRUE(After(k36, R"("wielded": )" + magicbane, "").world.hero.Has(Power::kMagicResistance));
  EXPECT_FALSE(
      After(k36, R"("offhand": )" + magicbane, "").world.hero.Has(Power::kMagicResistance));
}

TEST(Steed, MustBeTameAndFitUnderABodyThatCanRide) {
  EXPECT_THAT(FaultOf(k36, "", Creature("pony", Flag("ridden"))),
              HasSubstr("monster.ridden: a steed must be"));
  EXPECT_THAT(FaultOf(k36, "", Creature("jackal", And(Flag("tame"), Flag("ridden")))),
              HasSubstr("can't be ridden"));
  EXPECT_THAT(FaultOf(k36, As("troll"), kPony), HasSubstr("can't ride"));
  EXPECT_THAT(FaultOf(k36, "", Creature("jackal", List("worn", Stack("saddle")))),
              HasSubstr("can't wear a saddle"));
}

TEST(Steed, ThrowsNoHeroWhoFliesInThe50Family) {
  const auto unhurt = [](std::string_view game) {
    return Exact(Scene(game, Wearing("ring of levitation"), HitBy("corpse"), kPony),
                 "hero.hp")["60"];
  };
  EXPECT_THAT(unhurt(k50), About(1));
  EXPECT_LT(unhurt(k36), 0.2);
}

TEST(Steed, ThatDiesLetsTheHeroOffUnhurt) {
  const Trial trial = After(k34, "", kSlay, kPony);
  EXPECT_EQ(trial.Read("hero.riding"), "false");
  EXPECT_EQ(trial.Read("hero.hp"), "60");
}

TEST(Steed, TakesAZapDownwardsInPlaceOfThePile) {
  const std::string scene = Scene(k34, "", Do("zap_piles", Field("direction", "down")),
                                  And(kPony, OnePile(Stack("dagger"), 0)));
  EXPECT_THAT(Exact(scene, "hero.polypileless"), Are({{"true", 1}}));
  EXPECT_LT(Exact(scene, "monster.form")["pony"], 0.01);
}

TEST(Steed, OnATrapIsSparedByTheHerosResistanceAndOutsideXNetHackByUnchanging) {
  const auto stays = [](std::string_view game, const char* worn) {
    return Exact(Scene(game, Wearing(worn), From("trap"), kPony), "monster.form")["pony"];
  };
  EXPECT_EQ(stays(kXNetHack, "cloak of magic resistance"), 1);
  EXPECT_EQ(stays(k50, "amulet of unchanging"), 1);
  EXPECT_EQ(stays(k50, "iron shoes"), 1);
  EXPECT_LT(stays(kXNetHack, "amulet of unchanging"), 0.1);
}

TEST(Steed, ThatBecomesAPetrifierStonesARiderOfTheSlashEmFamilyLessOftenWithLuck) {
  const auto share_stoned = [](std::string_view game, int luck) {
    Distribution odds =
        Exact(Scene(game, Field("luck", luck), HitBy("corpse"), kPony), [](const Trial& trial) {
          return trial.Read("monster.form") == "cockatrice" ? trial.Read("hero.alive") : "other";
        });
    return odds["false"] / (odds["false"] + odds["true"]);
  };
  EXPECT_THAT(share_stoned(kSlashEm, 0), About(2 / 3.0));
  EXPECT_THAT(share_stoned(kSlashEm, 10), About(2 / 3.0 / 40));
  EXPECT_THAT(share_stoned(k34, 0), About(0));
}

TEST(Steed, ThatIsStrongCarriesTheHerosLoad) {
  EXPECT_EQ(After(k36, "", "", kPony).Read("hero.carry_capacity"), "1000");
}

TEST(Saddle, FallsOffAPetThatCanNoLongerBeRidden) {
  const std::string saddled = Creature("pony", And(Flag("tame"), List("worn", Stack("saddle"))));
  Distribution odds = Exact(Scene(k50, "", HitBy("corpse"), saddled), [](const Trial& trial) {
    return trial.Read("monster.form") + " " + trial.Read("monster.slot.saddle");
  });
  EXPECT_GT(odds["red dragon worn"], 0);
  EXPECT_GT(odds["jackal dropped"], 0);
  EXPECT_EQ(odds["red dragon dropped"] + odds["jackal worn"], 0);
}

TEST(BrokenWand, NeedsAFreeHandInThe50FamilyAndNoProofingInXNetHack) {
  const std::string welded = And(InHand("two-handed sword", Field("buc", "cursed")), WithWand(1));
  const auto keeps_wand = [](std::string_view game, const std::string& hero) {
    const Trial trial = After(game, And(hero, Wearing("amulet of unchanging")), kBreak);
    return trial.Name(trial.world.hero.pack.back().type) == "wand of polymorph";
  };
  EXPECT_FALSE(keeps_wand(k36, welded));
  EXPECT_TRUE(keeps_wand(k50, welded));
  EXPECT_TRUE(keeps_wand(kXNetHack, WithWand(1, Flag("erodeproof"))));
  EXPECT_FALSE(keeps_wand(kXNetHack, WithWand(1)));
}

TEST(BrokenWand, IsByDefaultTheFirstOfPolymorph) {
  const std::string pack = List("carried", And(Stack("wand of light"), Stack("wand of polymorph")));
  const Trial trial = After(k36, pack, R"({"break_wand": {}})");
  ASSERT_EQ(trial.world.hero.pack.size(), 1);
  EXPECT_EQ((*trial.world.ruleset)[trial.world.hero.pack[0].type].name, "wand of light");
}

TEST(BrokenWand, ThatIsEmptyMayWorkOnlyInTheLaterGames) {
  const std::string hero =
      And(Field("role", "valkyrie"), Wearing("amulet of unchanging"), WithWand(0));
  EXPECT_THAT(Exact(Scene(k50, hero, kBreak), "hero.hp")["60"], About(120 / 121.0));
  EXPECT_THAT(Exact(Scene(k34, hero, kBreak), "hero.hp")["60"], About(1));
}

TEST(BrokenWand, SparesAMonkOnlyOutsideTheSlashEmFamily) {
  const std::string monk = And(Field("role", "monk"), Wearing("amulet of unchanging"), WithWand(2));
  EXPECT_EQ(After(k34, monk, kBreak).Read("hero.hp"), "59");
  EXPECT_EQ(After(kSlashThem, monk, kBreak).Read("hero.hp"), "52");
}

TEST(BrokenWand, HitsWhatTheNewFormDropsOnlyInThe34Family) {
  const std::string hero = And(kControl, InHand("dagger"), WithWand(1));
  const std::string action = Do("break_wand", List("answers", R"("jackal")"));
  EXPECT_EQ(After(k34, hero, action).Read("hero.polypileless"), "false");
  EXPECT_EQ(After(k50, hero, action).Read("hero.polypileless"), "true");
}

TEST(Dropping, TheExcessGetsASmallFormMovingAgain) {
  const std::string kobold =
      And(As("kobold"), List("carried", And(Stack("dagger"), Stack("plate mail"),
                                            Stack("splint mail"), Stack("apple"))));
  EXPECT_EQ(After(k36, kobold, "").Read("hero.encumbrance"), "overloaded");
  const Trial trial = After(k36, kobold, Do("drop", Flag("excess")));
  EXPECT_EQ(trial.Read("hero.encumbrance"), "unencumbered");
  EXPECT_EQ(NamesOf(trial, trial.world.hero.pack), (Names{"dagger", "apple"}));
  EXPECT_EQ(NamesInPile(trial, 0), (Names{"splint mail", "plate mail"}));
}

TEST(Dropping, LeavesWhatIsWornOrHeldByACurse) {
  const std::string cursed = And(Field("buc", "cursed"), Field("id", 1));
  const std::string drop = Do("drop", Field("item_id", 1));
  for (const std::string& hero :
       {List("carried", Stack("loadstone", cursed)), InHand("dagger", cursed),
        List("worn", Stack("fedora", Field("id", 1)))})
    EXPECT_EQ(After(k36, hero, drop).world.hero.pack.size(), 1) << hero;
  EXPECT_EQ(After(k36, InHand("dagger", Field("id", 1)), drop).Read("hero.slot.weapon"), "dropped");
}

TEST(DeclaredTrap, IsUsedUpByTheHeroAndThenDoesNothing) {
  const std::string twice =
      And(From("trap", List("answers", R"("xorn")")), From("trap", List("answers", R"("troll")")));
  const Trial trial = After(k36, kControl, twice, Flag("polymorph_trap"));
  EXPECT_EQ(trial.Read("hero.form"), "xorn");
  EXPECT_EQ(trial.Read("polymorph_trap"), "false");
  EXPECT_EQ(After(k36, kControl, twice).Read("hero.form"), "troll");
  EXPECT_EQ(After(k36, Wearing("cloak of magic resistance"), twice, Flag("polymorph_trap"))
                .Read("polymorph_trap"),
            "true");
}

TEST(DeclaredTrap, IsUsedUpByAMonsterOnlyInXNetHack) {
  for (const std::string_view game : {k36, kSlashEm, kXNetHack}) {
    const Trial trial =
        After(game, "", HitBy("trap"), And(Creature("hill orc"), Flag("polymorph_trap")));
    EXPECT_NE(trial.Read("monster.form"), "hill orc") << game;
    EXPECT_EQ(trial.Read("polymorph_trap"), game == kXNetHack ? "false" : "true") << game;
  }
}

TEST(Wording, OfThePromptTellsADoppelgangerWhetherItHasControl) {
  const auto prompt = [](const std::string& hero) {
    return After(kSlashEm, hero, "").Read("hero.prompt");
  };
  const std::string young = And(Field("race", "doppelganger"), Field("level", 8));
  EXPECT_EQ(prompt(young), "attempt");
  EXPECT_EQ(prompt(And(young, Wearing("ring of polymorph control"))), "become");
  EXPECT_EQ(prompt(And(Field("race", "doppelganger"), Field("level", 9))), "become");
  EXPECT_EQ(prompt(""), "none");
  EXPECT_EQ(After(kSlashEm, young, Naming("newt")).All<PromptAnswered>().at(0).wording,
            PromptWording::kAttempt);
}

TEST(TouchOfDeath, KillsInAFormButOnlyEndsItInThe50Family) {
  const auto form_after = [](std::string_view game, const std::string& hero) {
    return After(game, hero, Meeting("touch of death")).Read("hero.form");
  };
  EXPECT_EQ(form_after(k36, As("troll")), "none");
  EXPECT_EQ(form_after(kSlashEm, As("troll")), "none");
  EXPECT_EQ(form_after(k50, As("troll")), "natural");
  EXPECT_EQ(form_after(k50, And(As("troll"), Wearing("amulet of unchanging"))), "none");
  EXPECT_EQ(form_after(k36, As("lich")), "lich");
  EXPECT_EQ(form_after(k36, As("gray dragon")), "gray dragon");
  EXPECT_EQ(form_after(k36, List("afflictions", R"("hallucinating")")), "natural");
  EXPECT_EQ(form_after(kXNetHack, As("Aleax")), "Aleax");
}

TEST(TouchOfDeath, DrainsTheNaturalBodyInThe50FamilyAndSlashThem) {
  const auto left = [](std::string_view game) {
    const Trial trial = After(game, Field("max_hp", 200), Meeting("touch of death"));
    return trial.Read("hero.hp") + "/" + trial.Read("hero.max_hp");
  };
  EXPECT_EQ(left(k50), "102/151");
  EXPECT_EQ(left(kSlashThem), "152/176");
}

TEST(Beheading, AndBisectionOnlyEndAFormThatTheyCanCut) {
  const auto form_after = [](const std::string& hero, const char* doom) {
    return After(k36, hero, Meeting(doom)).Read("hero.form");
  };
  EXPECT_EQ(form_after(As("troll"), "beheading"), "natural");
  EXPECT_EQ(form_after(As("jackal"), "bisection"), "natural");
  EXPECT_EQ(form_after(As("troll"), "bisection"), "troll");
  EXPECT_EQ(form_after(As("blue jelly"), "beheading"), "blue jelly");
  EXPECT_EQ(form_after("", "beheading"), "none");
  EXPECT_EQ(form_after(And(As("troll"), Wearing("amulet of unchanging")), "beheading"), "none");
}

TEST(PeakLevel, FallsWithANewSelfSoThatNothingRestoresTheLoss) {
  const std::string scene = Scene(k36, And(kControl, Field("peak_level", 11)), Naming("human"));
  EXPECT_THAT(Exact(scene,
                    [](const Trial& trial) {
                      return trial.Read("hero.level") + " of " + trial.Read("hero.peak_level");
                    }),
              Are({{"8 of 9", 0.2},
                   {"9 of 10", 0.2},
                   {"10 of 11", 0.2},
                   {"11 of 11", 0.2},
                   {"12 of 12", 0.2}}));
}

}  // namespace
}  // namespace polyrules
