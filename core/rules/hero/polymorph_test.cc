#include <string>
#include <tuple>

#include "core/text/answer.h"
#include "testing/heroes.h"
// The change and the way back: what no observed case uses, and what the spoilers have wrong.

namespace polyrules {
namespace {

constexpr const char* kDecline = R"("decline": true)";
constexpr const char* kDoppelganger = R"("race": "doppelganger")";
constexpr const char* kYoupoly = R"({"youpoly": {}})";
constexpr const char* kFatalHurt = R"({"hurt_hero": {"amount": 100, "cause": "other"}})";
constexpr const char* kEscape = "\\u001b";

std::string FormAfter(std::string_view game, const std::string& hero, const std::string& actions,
                      const std::string& setting = "") {
  return After(game, hero, actions, setting).Read("hero.form");
}

std::string Level(int level) { return absl::StrCat(R"("level": )", level); }

TEST(Sources, MagicResistanceBlocksOnlyTrapsThrownPotionsEngineersAndAttacks) {
  const std::string hero = And(kControl, Wearing("amulet of magic resistance"));
  for (const char* source : {"trap", "thrown potion", "genetic engineer", "attack"}) {
    EXPECT_TRUE(After(kSlashThem, hero, From(source)).WasRefused(Reason::kMagicResistance))
        << source;
    EXPECT_TRUE(After(kSlashThem, kControl, From(source)).Had<FormTaken>()) << source;
  }
  for (const char* source :
       {"wand", "spell", "potion", "sink", "corpse", "polymorphitis", "lycanthropy"})
    EXPECT_TRUE(After(kSlashThem, And(hero, kWerewolf), From(source)).Had<FormTaken>()) << source;
}

TEST(Sources, UnchangingBlocksThemAll) {
  const std::string hero = And(kWerewolf, Wearing("amulet of unchanging"));
  for (const char* source : {"wand", "spell", "potion", "trap", "sink", "corpse", "thrown potion",
                             "polymorphitis", "lycanthropy", "genetic engineer", "attack"})
    EXPECT_TRUE(After(kSlashThem, hero, From(source)).WasRefused(Reason::kUnchanging)) << source;
  EXPECT_TRUE(
      After(k36, And(hero, As("vampire")), From("at will")).WasRefused(Reason::kUnchanging));
}

TEST(Sources, ASinkQuaffIsToxicWastesOrARandomPotion) {
  // Of 1,000 potions, 92 are water and 10 are polymorph.
  EXPECT_THAT(OddsOfEvent<PromptAnswered>(Scene(k36, kControl, From("sink quaff"))),
              About(0.05 + 0.05 * 10 / 908));
  EXPECT_TRUE(After(k36, Wearing("ring of levitation"), From("sink quaff"))
                  .WasRefused(Reason::kLevitating));
}

TEST(Sources, AWereChangeNeedsLycanthropyAndTheNaturalBody) {
  EXPECT_THAT(OddsOf(Scene(k36, kWerewolf, From("lycanthropy")), "hero.form"),
              Are({{"werewolf", 1}}));
  EXPECT_EQ(FormAfter(k36, And(kWerewolf, As("troll")), From("lycanthropy")), "troll");
  EXPECT_TRUE(After(k36, "", From("lycanthropy")).WasRefused(Reason::kNoLycanthropy));
}

TEST(Sources, AHostileMonsterHoldsBackAWereChangeInThe50Family) {
  constexpr const char* kJackal = R"("monster": {"species": "jackal"})";
  EXPECT_EQ(FormAfter(k50, kWerewolf, From("lycanthropy"), kJackal), "natural");
  EXPECT_EQ(FormAfter(k50, And(kWerewolf, kControl), From("lycanthropy"), kJackal), "werewolf");
  EXPECT_EQ(FormAfter(k36, kWerewolf, From("lycanthropy"), kJackal), "werewolf");
}

TEST(Sources, AtWillGivesOnlyAVampiresShapesEvenWithControl) {
  const std::string at_will = From("at will", R"("answers": ["troll"])");
  for (const char* control : {"", kControl}) {
    EXPECT_THAT(OddsOf(Scene(k36, And(As("vampire lord"), control), at_will), "hero.form"),
                Are({{"wolf", 0.1}, {"fog cloud", 0.9 / 4}, {"vampire bat", 0.9 * 3 / 4}}));
  }
  EXPECT_TRUE(After(k36, As("troll"), at_will).WasRefused(Reason::kWrongForm));
  EXPECT_TRUE(After(k34, As("vampire"), at_will).WasRefused(Reason::kWrongForm));
}

TEST(Shock, HasOddsOfNineteenLessConInTwenty) {
  constexpr const char* kFrail = R"("attributes": {"con": 5})";
  EXPECT_THAT(OddsOfEvent<SystemShock>(Scene(k36, kFrail, kZap)), About(14.0 / 20));
  EXPECT_THAT(OddsOfEvent<SystemShock>(Scene(kSlashEm, kFrail, kZap)), About(6.0 / 12));
}

TEST(Control, StillGivesANewSelfOneTimeInFive) {
  EXPECT_THAT(OddsOfEvent<NewSelf>(Scene(k36, kControl, Naming("troll"))), About(0.2));
}

TEST(Control, IsLostToStunningOrABatsFormButNotIn34) {
  for (const std::string& dazed : {std::string(R"("afflictions": ["stunned"])"), As("bat")}) {
    EXPECT_FALSE(After(k36, And(kControl, dazed), kZap).Had<PromptAnswered>()) << dazed;
    EXPECT_TRUE(After(k34, And(kControl, dazed), kZap).Had<PromptAnswered>()) << dazed;
  }
}

TEST(Control, LetsTheHeroDecline) {
  for (const auto& [game, hero, action] :
       {std::tuple{k36, std::string(kWerewolf), From("lycanthropy", kDecline)},
        std::tuple{k36, As("vampire"), Naming("fog cloud", kDecline)},
        std::tuple{k36, As("vampire"), From("at will", kDecline)},
        std::tuple{kXNetHack, Wearing("red dragon scales"), Naming("*", kDecline)}}) {
    EXPECT_FALSE(After(game, And(hero, kControl), action).Had<FormTaken>()) << hero << action;
    EXPECT_TRUE(After(game, hero, action).Had<FormTaken>()) << hero << action;
  }
}

TEST(Prompt, CancellingGivesUpOrUsesATry) {
  for (const auto& [game, tries] :
       {std::pair{k36, 1U}, std::pair{k50, 1U}, std::pair{k34, 5U}, std::pair{kXNetHack, 5U}}) {
    const Trial trial = After(game, kControl, Naming(kEscape));
    EXPECT_EQ(trial.All<PromptAnswered>().size(), tries) << game;
    EXPECT_TRUE(trial.Had<FormTaken>()) << game;
  }
}

TEST(Prompt, CancellingABlessedPotionsDoesNothing) {
  EXPECT_THAT(OddsOf(Scene(k50, "", Naming(kEscape, R"("source": "potion", "buc": "blessed")")),
                     [](const Trial& t) { return t.world == t.start ? "unchanged" : "changed"; }),
              Are({{"unchanged", 1}}));
}

std::string Meaning(std::string_view game, std::string_view typed) {
  const Ruleset& ruleset = *FindRuleset(game);
  const Answer answer = ReadAnswer(ruleset, typed);
  switch (answer.kind) {
    case Answer::Kind::kSpecies: return ruleset[answer.species].unique_name;
    case Answer::Kind::kClass: return std::string("class ") + answer.symbol;
    case Answer::Kind::kRandom: return "random";
    case Answer::Kind::kCancel: return "cancel";
    default: return "nothing";
  }
}

TEST(Prompt, UnderstandsNamesAsPlayersTypeThem) {
  const struct {
    std::string_view game, typed, meaning;
  } rows[] = {
      {k36, "  the  Red   DRAGON ", "red dragon"},
      {k36, "The troll", "nothing"},
      {k36, "an ogre's club", "ogre"},
      {k36, "ogre kings", "ogre king"},
      {k36, "liches", "lich"},
      {k36, "trollop", "nothing"},
      {k36, "fire vortices galore", "fire vortex"},
      {k36, "ponies", "pony"},
      {k36, "elf zombies", "elf zombie"},
      {k36, "winter wolves", "winter wolf"},
      {k36, "werewolf", "werewolf"},
      {k36, "grey dragon", "gray dragon"},
      {k36, "djinnx", "djinni"},
      {k36, "mindflayer", "mind flayer"},
      {k36, "Thaumaturge", "wizard"},
      {k36, "random", "random"},
      {k36, "Random", "nothing"},
      {k36, "", "nothing"},
      {k36, "D", "class D"},
      {k36, "]", "class m"},
      {k36, "~", "long worm"},
      {k36, "devils", "class &"},
      {k36, "fish", "class ;"},
      {k36, "other canines", "class d"},
      {k36, "humanoid", "class h"},
      {k36, "or other", "nothing"},
      {k36, "drago", "nothing"},
      {k34, "a troll", "troll"},
      {k34, "the troll", "nothing"},
      {k34, " troll", "nothing"},
      {k34, "*", "nothing"},
      {k34, "D", "nothing"},
      {k34, "mindflayer", "nothing"},
      {kSlashEm, "master mindflayer", "master mind flayer"},
      {kSlashEm, "giant lice", "giant louse"},
      {k50, "djinnx", "nothing"},
      {k50, "gnome queen", "gnome ruler"},
      {k50, "succubi", "amorous demon"},
      {k50, "elf lord", "elf-noble"},
      {k50, "high priestess", "high cleric"},
      {k50, "archlich", "arch-lich"},
      {k50, "human werewolf", "human werewolf"},
      {kXNetHack, "aberration", "class U"},
  };
  for (const auto& [game, typed, meaning] : rows)
    EXPECT_EQ(Meaning(game, typed), meaning) << game << ": " << typed;
}

TEST(Prompt, KinGiveANewSelf) {
  for (const auto& [game, hero, kin] :
       {std::tuple{k36, "", "Keystone Kop"}, std::tuple{k36, R"("race": "dwarf")", "dwarf lord"},
        std::tuple{kSlashEm, kDoppelganger, "Keystone Kop"},
        std::tuple{kSlashEm, kDoppelganger, "human"}})
    EXPECT_THAT(OddsOfEvent<NewSelf>(Scene(game, And(kControl, hero), Naming(kin))), About(1))
        << kin;
  EXPECT_EQ(FormAfter(k36, And(kControl, R"("race": "elf")"), Naming("Keystone Kop")),
            "Keystone Kop");
}

TEST(Prompt, NoPolymorphAloneDecidesWhatIsForbidden) {
  EXPECT_EQ(FormAfter(k36, kControl, Naming("dwarf")), "natural");
  EXPECT_EQ(FormAfter(k50, kControl, Naming("dwarf")), "dwarf");
  EXPECT_EQ(FormAfter(kSlashEm, kControl, Naming("catoblepas")), "catoblepas");
}

TEST(Prompt, AGenocidedSpeciesGivesANewSelfOrNothing) {
  const std::string scene = Scene(k36, kControl, Naming("troll"), R"("genocided": ["troll"])");
  EXPECT_THAT(OddsOfEvent<NewSelf>(scene), About(0.2));
  EXPECT_THAT(OddsOfEvent<FormTaken>(scene), About(0));
}

TEST(SpecialCases, ComeInTheOrderDragonLycanthropyVampire) {
  EXPECT_EQ(FormAfter(k36, And(As("vampire"), kWerewolf, Wearing("red dragon scales")), kZap),
            "red dragon");
  EXPECT_THAT(OddsOfEvent<NewSelf>(Scene(k36, And(As("vampire"), kWerewolf), kZap)), About(1));
}

TEST(SpecialCases, APlainVampireIsNeverAWolfAndIn34AlwaysABat) {
  EXPECT_THAT(OddsOf(Scene(k36, As("vampire"), kZap), "hero.form"),
              Are({{"fog cloud", 0.25}, {"vampire bat", 0.75}}));
  EXPECT_THAT(OddsOf(Scene(k34, As("vampire lord"), kZap), "hero.form"), Are({{"vampire bat", 1}}));
}

TEST(SpecialCases, MergedScaleMailBecomesScalesOutsideThe34Family) {
  for (const auto& [game, left] :
       {std::pair{k36, "red dragon scales"}, std::pair{k50, "red dragon scales"},
        std::pair{k34, "red dragon scale mail"}}) {
    const Trial trial = After(game, Wearing("red dragon scale mail"), And(kZap, R"({"pray": {}})"));
    EXPECT_EQ(trial.Read("hero.slot.suit"), "worn");
    EXPECT_EQ(trial.Name(trial.world.hero.pack.at(0).type), left);
  }
}

TEST(SpecialCases, MeldedScalesComeBeforeACloakOfScalesAndAloneGiveResistance) {
  constexpr const char* kMelded = R"("worn": [{"name": "red dragon scales"},
      {"name": "plate mail", "scales": "yellow dragon scales"}])";
  const Trial trial = After(kXNetHack, kMelded, kZap);
  EXPECT_EQ(trial.Read("hero.form"), "yellow dragon");
  EXPECT_EQ(trial.Read("hero.slot.suit"), "merged");
  EXPECT_EQ(trial.Read("hero.slot.cloak"), "dropped");
  EXPECT_EQ(After(kXNetHack, kMelded, And(kZap, R"({"pray": {}})")).Read("hero.slot.suit"), "worn");

  constexpr const char* kStone = R"({"kill_hero": {}})";
  EXPECT_FALSE(After(kXNetHack, kMelded, kStone).Had<HeroDied>());
  EXPECT_TRUE(After(kXNetHack, Wearing("yellow dragon scales"), kStone).Had<HeroDied>());
}

TEST(Equipment, WhirlyHornedAndHandlessFormsShedWhatDoesNotFit) {
  for (const auto& [form, item, slot, fate] :
       {std::tuple{"air elemental", "plate mail", "suit", "dropped"},
        std::tuple{"minotaur", "orcish helm", "helmet", "dropped"},
        std::tuple{"minotaur", "fedora", "helmet", "worn"},
        std::tuple{"tiger", "fedora", "helmet", "dropped"},
        std::tuple{"tiger", "low boots", "boots", "dropped"}}) {
    EXPECT_EQ(After(k36, And(kControl, Wearing(item)), Naming(form))
                  .Read(std::string("hero.slot.") + slot),
              fate)
        << form << ", " << item;
  }
}

TEST(Equipment, ALycanthropeUndressesOnlyForTheWerewolf) {
  const std::string hero = And(R"("race": "lycanthrope")", kControl, Wearing("plate mail"));
  EXPECT_EQ(After(kSlashEm, hero, kYoupoly).Read("hero.slot.suit"), "dropped");
  EXPECT_EQ(After(kSlashEm, hero, Naming("troll")).Read("hero.slot.suit"), "destroyed");
}

TEST(TakingAForm, AnyFlamingFormCuresSliming) {
  for (const std::string form :
       {"fire elemental", "fire vortex", "green slime", "flaming sphere", "salamander", "troll"}) {
    EXPECT_EQ(After(kSlashEm, And(kControl, R"("afflictions": ["sliming"])"), Naming(form))
                  .Read("hero.sliming"),
              form == "troll" ? "5" : "none")
        << form;
  }
}

TEST(TakingAForm, AGoblinIsNotStrong) {
  EXPECT_EQ(After(kSlashEm, kControl, Naming("goblin")).Read("hero.str"), "14");
  EXPECT_EQ(After(kSlashEm, kControl, Naming("hill orc")).Read("hero.str"), "18/**");
}

TEST(TakingAForm, FromAnotherSkipsTheDeathOfChangingBack) {
  const std::string doomed = And(R"({"genocide": {"species": "human"}})", Naming("xorn"));
  EXPECT_EQ(FormAfter(k36, And(kControl, As("troll")), doomed), "xorn");
  EXPECT_TRUE(After(k36, And(kControl, As("troll")), And(doomed, kFatalHurt)).Had<HeroDied>());
}

TEST(TakingAForm, AnUndeadSlayerWithControlIsPunishedForARandomUndeadToo) {
  const auto punishment = [](const Trial& trial) {
    return trial.WasRefused(Reason::kUndeadSlayer) ? trial.Read("hero.alignment_record") : "other";
  };
  EXPECT_THAT(
      OddsOf(Scene(kSlashEm, And(kControl, R"("role": "undead slayer")"), kZap), punishment),
      testing::ElementsAre(testing::Key("5"), testing::Key("other")));
}

TEST(TakingAForm, PolyinitABandersnatchAndAGreenSlimeCanBePermanent) {
  EXPECT_EQ(FormAfter(kXNetHack, "", Resting(5000), R"("polyinit": "troll")"), "troll");
  EXPECT_EQ(FormAfter(kSlashThem, kControl, And(Naming("bandersnatch"), Resting(5000))),
            "bandersnatch");
  EXPECT_EQ(PlayScript(Scene(kXNetHack, R"("afflictions": ["sliming"])", Resting(5000)), "nny")
                .Read("hero.form"),
            "green slime");
}

TEST(ChangingBack, RestoresAllSixAttributesButNotEnergy) {
  const Trial trial =
      After(k36, And(R"("energy": 10)", As("troll", R"("attributes": {"wis": 5, "int": 6})")),
            And(Resting(14), kFatalHurt));
  EXPECT_EQ(trial.world.hero.body(), trial.start.hero.natural);
  EXPECT_EQ(trial.Read("hero.energy"), "11");
  EXPECT_EQ(trial.Read("hero.max_energy"), "60");
}

TEST(ChangingBack, FindsTheNaturalBodyHealedOnlyInThe34Family) {
  const std::string hero = And(R"("hp": 10)", As("jackal", R"("turns_left": 31)"));
  EXPECT_EQ(After(k36, hero, Resting(31)).Read("hero.hp"), "10");
  EXPECT_EQ(After(k34, hero, Resting(31)).Read("hero.hp"), "20");
}

TEST(ChangingBack, HealthstonesHelpOnlyTheNaturalBody) {
  constexpr const char* kHero =
      R"("hp": 10, "carried": [{"name": "healthstone", "buc": "blessed"}])";
  EXPECT_EQ(After(kSlashEm, kHero, Resting(2)).Read("hero.hp"), "13");
  EXPECT_EQ(
      After(kSlashEm, And(kHero, As("jackal", R"("hp": 1)")), Resting(40)).Read("hero.form_hp"),
      "3");
}

TEST(ChangingBack, ExhaustionLeavesHalfPlusOneAndFollowsAnyCause) {
  EXPECT_THAT(OddsOf(Scene(kSlashEm, As("jackal"), kFatalHurt), "hero.hp"), Are({{"31", 1}}));
  for (const char* cause : {R"({"pray": {}})", R"({"genocide": {"species": "jackal"}})"}) {
    EXPECT_THAT(OddsOf(Scene(kSlashEm, As("jackal"), cause), "hero.hp"),
                Are({{"31", 0.25}, {"60", 0.75}}));
    EXPECT_THAT(OddsOf(Scene(kSlashEm, And(kDoppelganger, As("jackal")), cause), "hero.hp"),
                Are({{"60", 1}}));
  }
}

TEST(ChangingBack, ThePenaltyIsTheFormsLevelAndCertainWithControl) {
  constexpr const char* kBlast = R"({"hurt_hero": {"amount": 100, "cause": "explosion"}})";
  EXPECT_THAT(OddsOf(Scene(kSlashEm, As("troll"), kBlast), "hero.max_hp"),
              Are({{"53", 1.0 / 3}, {"60", 2.0 / 3}}));
  EXPECT_THAT(OddsOf(Scene(kSlashEm, And(kControl, As("troll")), kBlast), "hero.max_hp"),
              Are({{"53", 1}}));
}

// The hero after a new self in which each number is the lowest, or the highest.
Hero Renewed(std::string_view game, const std::string& hero, bool lowest) {
  Hero renewed;
  ForEachBranch(Given(Scene(game, And(kControl, hero), Naming("human"))),
                {.chances = false, .lowest = lowest},
                [&](const Trial& trial, double) { renewed = trial.world.hero; });
  return renewed;
}

TEST(NewSelf, MovesPeaksWithinLimitsButNotFromAForm) {
  constexpr const char* kHero =
      R"("attributes": {"dex": 7, "con": 17}, "peak_attributes": {"dex": 14})";
  const Body body = Renewed(k36, kHero, false).natural;
  EXPECT_EQ(body.peaks[Attribute::kDex], 16);
  EXPECT_EQ(body.attributes[Attribute::kDex], 8);
  EXPECT_EQ(body.peaks[Attribute::kCon], 18);
  for (const std::string_view game : {k36, kSlashEm})
    EXPECT_EQ(Renewed(game, And(kHero, As("troll")), false).natural.peaks[Attribute::kDex], 14);
}

TEST(NewSelf, ScalesTheExtraByEightToElevenTenthsAndFloorsOnlyTheTotal) {
  const auto extra = [](const char* hero, bool lowest) {
    const Hero renewed = Renewed(k36, hero, lowest);
    return renewed.natural.max_hp - renewed.hp_from_levels;
  };
  constexpr const char* kHardy = R"("max_hp": 160, "hp_from_levels": 60)";
  EXPECT_EQ(extra(kHardy, true), 80);
  EXPECT_EQ(extra(kHardy, false), 110);
  EXPECT_EQ(extra("", false), 0);
  EXPECT_EQ(Renewed(k36, R"("max_hp": 1, "hp_from_levels": 900)", false).natural.max_hp, 12);
}

TEST(NewSelf, In34ScalesTheHitPointsAboveTen) {
  EXPECT_EQ(Renewed(k34, "", false).natural.max_hp, 50 * 12 / 10 + 10 + 9);
  EXPECT_EQ(Renewed(k34, "", true).natural.max_hp, 50 * 8 / 10 + 10 - 9);
}

TEST(NewSelf, ALifeSavedFromItStaysInTheForm) {
  const Hero hero =
      Renewed(k36, And(Level(1), As("troll"), Wearing("amulet of life saving")), true);
  EXPECT_FALSE(hero.dead);
  EXPECT_TRUE(hero.form.has_value());
  EXPECT_TRUE(hero.pack.empty());
}

TEST(Youpoly, ChangesAMageBackOnlyFromItsOwnDragon) {
  constexpr const char* kMage = R"("role": "flame mage")";
  EXPECT_THAT(OddsOf(Scene(kSlashEm, And(kMage, As("red dragon")), kYoupoly), "hero.hp"),
              Are({{"31", 0.25}, {"60", 0.75}}));
  EXPECT_EQ(FormAfter(kSlashEm, And(kMage, As("white dragon")), kYoupoly), "baby red dragon");
}

TEST(Youpoly, DecliningTheDragonGoesOnInSlashEmAndEndsInSlashThem) {
  constexpr const char* kHero = R"("role": "flame mage", "race": "doppelganger")";
  constexpr const char* kAction = R"({"youpoly": {"decline_dragon": true, "answers": ["troll"]}})";
  EXPECT_EQ(FormAfter(kSlashEm, kHero, R"({"youpoly": {"decline": true}})"), "natural");
  EXPECT_EQ(FormAfter(kSlashEm, kHero, kAction), "troll");
  const Trial trial = After(kSlashThem, kHero, kAction);
  EXPECT_TRUE(trial.world == trial.start);
}

TEST(Doppelganger, WithoutControlMayMissItsTargetEvenItsOwnKind) {
  const auto verdict = [](const Trial& trial) {
    return trial.All<PromptAnswered>().at(0).verdict == Verdict::kAttemptFailed ? "miss" : "hit";
  };
  EXPECT_THAT(OddsOf(Scene(kSlashEm, And(kDoppelganger, Level(7)),
                           R"({"youpoly": {"answers": ["doppelganger"]}})"),
                     verdict),
              Are({{"miss", 0.4}, {"hit", 0.6}}));
}

TEST(Doppelganger, HasANewSelfOneTimeInTwentyOrNeverForAMealOfItsLevel) {
  constexpr const char* kAte = R"("eaten": ["troll"])";
  for (const auto& [level, eaten, odds] : {std::tuple{7, "", 0.05}, std::tuple{10, "", 0.05},
                                           std::tuple{6, kAte, 0.05}, std::tuple{7, kAte, 0.0}}) {
    EXPECT_THAT(OddsOfEvent<NewSelf>(
                    Scene(kSlashEm, And(kDoppelganger, Level(level), eaten), Naming("troll"))),
                About(odds))
        << level << eaten;
  }
}

TEST(Doppelganger, ScalesADurationOnlyDownAndThenDoublesItForAMeal) {
  const auto turns = [](int level) {
    return After(kSlashEm, And(kDoppelganger, Level(level), R"("eaten": ["troll"])"),
                 Naming("troll"))
        .world.hero.form.value()
        .turns_left;
  };
  EXPECT_EQ(turns(14), 2 * 999 + 1);
  EXPECT_EQ(turns(3), 2 * (999 * 3 / 7) + 1);
}

}  // namespace
}  // namespace polyrules
