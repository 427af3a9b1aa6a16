#include "core/text/screen/screen.h"

#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "core/text/print_item.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/screens.h"

namespace polyrules {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Screen Shown(std::string_view text, std::string_view game = "") {
  absl::StatusOr<Screen> screen = ReadScreen(text, {.ruleset = FindRuleset(game)});
  EXPECT_EQ(screen.status(), absl::OkStatus()) << text;
  return screen.value_or(Screen{.ruleset = FindRuleset("nethack-3.6")});
}

// Each item as it prints, after its pile or the line of its container.
std::vector<std::string> Items(std::string_view text, std::string_view game = "") {
  const Screen screen = Shown(text, game);
  std::vector<std::string> items;
  for (const ShownItem& item : screen.items) {
    if (item.is_replaced) continue;
    std::string where;
    if (item.pile != ShownItem::kNone) where = absl::StrCat("pile ", item.pile, ": ");
    if (item.container != ShownItem::kNone)
      where = absl::StrCat("in ", screen.items[item.container].line, ": ");
    items.push_back(where + PrintItemLine(*screen.ruleset, item.said));
  }
  return items;
}

std::vector<std::string> Doubtful(std::string_view text) {
  std::vector<std::string> lines;
  for (const SkippedText& skipped : Shown(text).skipped) {
    if (skipped.may_matter) lines.push_back(skipped.text);
  }
  return lines;
}

std::string Refusal(std::string_view text) {
  return std::string(ReadScreen(text).status().message());
}

TEST(Screen, FindsAMenuOverTheMap) {
  EXPECT_THAT(
      Items(screens::kMenuOverMap),
      ElementsAre("a - a blessed +2 mace (weapon in hand)", "b - an uncursed +0 robe (being worn)",
                  "k - a +2 ring of gain constitution (on left hand)", "f - 2 unicorn horns",
                  "g - a sack called junk, mostly"));
  EXPECT_THAT(Doubtful(screens::kMenuOverMap), IsEmpty());
  const Screen screen = Shown(screens::kMenuOverMap);
  const CharacterSheet& hero = screen.hero;
  EXPECT_EQ(hero.role->name, "priest");
  EXPECT_EQ(screen.items[3].said.buc, Buc::kUncursed) << "a priest sees every blessing";
  EXPECT_THAT(hero.attributes, ElementsAre(48, 9, 15, 8, 17, 11));
  EXPECT_THAT((std::array{hero.hp, hero.max_hp, hero.energy, hero.max_energy, hero.level,
                          hero.depth, hero.turn}),
              ElementsAre(19, 41, 7, 22, 5, 6, 3210));
  EXPECT_EQ(hero.alignment, Alignment::kLawful);
  EXPECT_EQ(hero.hunger, Hunger::kHungry);
  EXPECT_TRUE(hero.afflictions == EnumSet{Affliction::kConfused});
}

TEST(Screen, FindsAPileOverTheStatusAndTrustsNoCutField) {
  EXPECT_THAT(Items(screens::kPileOverStatus),
              ElementsAre("pile 0: a newt corpse", "pile 0: 12 darts",
                          "pile 0: a milky potion (for sale, 133 zorkmids)", "pile 0: 3 apples"));
  EXPECT_EQ(Shown(screens::kPileOverStatus).hero.hp, 11);
  EXPECT_FALSE(Shown(screens::kPileOverStatus).hero.has_all_conditions);
  const std::string cut = "                      Tools\nDlvl:2 HP:11(14) Xp:1 k - a key\n";
  EXPECT_EQ(Shown(cut).hero.level, std::nullopt);
}

TEST(Screen, ReadsTheSidePaneAndNotTheMessages) {
  const auto pack = ElementsAre("a - a +0 spear (weapon in hand)", "q - an apple",
                                "c - a cursed -1 dwarvish iron helm");
  EXPECT_THAT(Items(screens::kPanes), pack);
  const Screen screen = Shown(screens::kPanes);
  EXPECT_TRUE(screen.items[2].may_be_in_use);
  EXPECT_EQ((*screen.ruleset)[screen.hero.form].name, "troll");
  EXPECT_EQ(screen.hero.hit_dice, 7);
  const std::string panes(screens::kPanes);
  EXPECT_THAT(Items(absl::StrReplaceAll(
                  panes, {{"│", "|"}, {"─", "-"}, {"┌", "+"}, {"┐", "+"}, {"└", "+"}, {"┘", "+"}})),
              pack);
  EXPECT_THAT(Items(absl::StrReplaceAll(panes, {{"│", "x"},
                                                {"─", "q"},
                                                {"┌", "l"},
                                                {"┐", "k"},
                                                {"└", "m"},
                                                {"┘", "j"},
                                                {"hel│", "helx"},
                                                {"iron hel", "cloak   "}}))
                  .size(),
              3);
}

TEST(Screen, ReadsADumpLogBySection) {
  EXPECT_THAT(Items(screens::kDumpLog),
              ElementsAre("e - an empty uncursed sack", "f - an uncursed sack containing 1 item",
                          "g - a cursed sack containing 2 items", "h - a blessed luckstone",
                          "in 20: an uncursed apple", "in 21: 3 uncursed potions of oil",
                          "in 21: an uncursed bag of holding containing 1 item",
                          "in 30: 1500 gold pieces"));
  EXPECT_THAT(Doubtful(screens::kDumpLog), IsEmpty());
  const CharacterSheet hero = Shown(screens::kDumpLog).hero;
  EXPECT_EQ(hero.race->name, "orc");
  EXPECT_EQ(hero.peaks[0], 17);
  EXPECT_TRUE(hero.has_all_powers);
  EXPECT_TRUE(hero.powers ==
              (Powers{Power::kPoisonResistance, Power::kTelepathy, Power::kTeleportitis}));
}

TEST(Screen, GivesTheSameHoweverItWasCopied) {
  for (const std::string_view screen :
       {screens::kMenuOverMap, screens::kPileOverStatus, screens::kPanes, screens::kDumpLog}) {
    const std::string text(screen);
    const auto prefixed = [&](const std::string& prefix) {
      return prefix + absl::StrReplaceAll(text, {{"\n", "\n" + prefix}});
    };
    for (const std::string& copy :
         {prefixed("> "), prefixed(">> "), prefixed("    "), prefixed("\t"), prefixed("\x1b[32m"),
          absl::StrReplaceAll(text, {{"\n", "   \r\n"}}),
          absl::StrReplaceAll(text, {{" ", "\u00a0"}}),
          "\ufeff" + text.substr(text.find_first_not_of(' ')), text + "```\nWhat should I zap?\n"})
      EXPECT_EQ(Items(copy), Items(text)) << copy;
  }
}

TEST(Screen, DrawsRawTerminalOutput) {
  EXPECT_THAT(Items(screens::kTerminalOutput),
              ElementsAre("c - a wand of cold (0:5)", "d - a lamp"));
  const Screen screen = Shown(screens::kTerminalOutput);
  EXPECT_EQ(screen.hero.hp, 3);
  EXPECT_EQ(screen.pack, Screen::Pack::kWhole);
  EXPECT_THAT(Items("\x1b[1;2;3;4;5;6;7;8;9;10;11;12;13;14;15;16;17;18;19;20;21H\u0301\xc2\x85\x1b["
                    "99999999999@\r\na key\x1b]0;title\x07"),
              ElementsAre("a key"));
}

TEST(Screen, ReadsListsAsPeopleAndAgentsWriteThem) {
  for (const std::string text :
       {"2 keys, 1,234 gold pieces", "2 keys and 1,234 gold pieces.", "2 keys; 1234 gold",
        "- 2 keys\n- 1,234 gold pieces", "## Tools\n1. 2 keys\n2. **1234 gold pieces**",
        "> * `2 keys`\n> * 1234 zorkmids\n", "\u2022 2 keys\n\u2022 1234 gold"})
    EXPECT_THAT(Items(text), ElementsAre("2 keys", "1234 gold pieces")) << text;
  for (const std::string text :
       {"k: a key", "- k - a key", "k - ( a key", "k ( a key", "k - a key.  You feel fine."})
    EXPECT_THAT(Items(text, "slashthem"), ElementsAre("k - a key")) << text;
  EXPECT_THAT(Items("a ring called hot, cold and wet, 2 keys"),
              ElementsAre("a ring called hot, cold and wet", "2 keys"));
  EXPECT_THAT(Items("f - a dart.  g - a key.--More--"), ElementsAre("f - a dart", "g - a key"));
  EXPECT_THAT(Items("b - a +0 robe (being\nworn)"), ElementsAre("b - a +0 robe (being worn)"));
  EXPECT_THAT(Refusal("2 keys, 3 unicron horns"), HasSubstr("did you mean \"unicorn horn\""));
  const CharacterSheet hero =
      Shown("Strength: 19/68\nConstitution: 12\nHP: 7/20\nXP: 3/50\nHunger: Weak\nCondition: Blind")
          .hero;
  EXPECT_THAT(
      (std::array{hero.attributes[0], hero.attributes[2], hero.hp, hero.max_hp, hero.level}),
      ElementsAre(68, 12, 7, 20, 3));
  EXPECT_EQ(hero.hunger, Hunger::kWeak);
}

TEST(Screen, DropsNoPartOfALine) {
  const auto said = [](const std::string& text) { return Shown(text).items.at(0).said; };
  EXPECT_EQ(said("a dagger (from the altar)").unread, "(from the altar)");
  EXPECT_EQ(said("2 daggers (cursed)").buc, Buc::kCursed);
  EXPECT_EQ(said("wand of fire (3 charges)").charges, 3);
  EXPECT_EQ(said("a wand called Zap (big) named T:5 (0:2)").called, "Zap (big)");
  EXPECT_EQ(said("a wand called Zap (big) named T:5 (0:2)").named, "T:5");
  EXPECT_EQ(said("x - a dagger named HP:5").named, "HP:5");
  EXPECT_EQ(said("3 darts (unpaid, 9 zorkmids)").price, 3);
  EXPECT_TRUE(said("3 darts (unpaid, 9 zorkmids)").unpaid);
  EXPECT_EQ(said("3 darts, price 2 zorkmids each, finest quality.").price, 2);
  EXPECT_EQ(said("b - a +0 dwarvish iron helm (be").slot, Slot::kHelmet);
  EXPECT_EQ(said("b - a jade ring (on l").hand, Hand::kLeft);
  EXPECT_THAT(Refusal("a sack containing 2 items of gold"), HasSubstr("line 1"));
}

TEST(Screen, KeepsTheFloorApartFromThePack) {
  EXPECT_THAT(Items("Pick up what?\nTools\na - a key\n(1 of 2)\nb - a lamp\n(2 of 2)\na - a dart\n"
                    "You see here an apple.\nContents of the chest:\n  a towel\n\na whistle"),
              ElementsAre("pile 0: a - a key", "pile 0: b - a lamp", "a - a dart",
                          "pile 1: an apple", "pile 2: a towel", "a whistle"));
}

TEST(Screen, TakesTheLaterOfTwoListings) {
  EXPECT_THAT(Items("a - a dart\nb - a key\n(end)\na - 2 darts\nb - a key\n(end)"),
              ElementsAre("a - 2 darts", "b - a key"));
  EXPECT_TRUE(Shown("a - a dart\n(1 of 2)").lacks_pages);
}

TEST(Screen, KnowsARenamedFruitFromASlip) {
  EXPECT_THAT(Items("Comestibles\nf - 2 uncursed kumquats\nThings that are here:\na kumquat"),
              ElementsAre("f - 2 uncursed slime molds", "pile 0: a slime mold"));
  EXPECT_THAT(Refusal("Comestibles\nf - a food ratoin"), HasSubstr("food ration"));
  EXPECT_THAT(Refusal("Tools\nf - a kumquat"), HasSubstr("kumquat"));
  EXPECT_THAT(Refusal("Things that are here:\na blue lightsaber"), HasSubstr("slashem has one"));
}

TEST(Screen, ReadsDiscoveries) {
  const Screen screen = Shown(screens::kDiscoveries);
  std::vector<std::string> read;
  read.reserve(screen.discoveries.size());
  for (const Discovery& discovery : screen.discoveries) {
    read.push_back(absl::StrCat(std::string((*screen.ruleset)[discovery.type].name), "|",
                                discovery.appearance, "|", discovery.called));
  }
  EXPECT_THAT(read, ElementsAre("orcish dagger|crude dagger|", "scroll of identify|NR 9|",
                                "|FOOBIE BLETCH|100", "ring of warning|silver|mine", "|wooden|200",
                                "||junk"));
  EXPECT_THAT(screen.items, IsEmpty());
  EXPECT_EQ(Shown("  wand of cold (oak)\n  wand of fire (pine)\na - a key").discoveries.size(), 2);
}

TEST(Screen, ReadsEachGamesOwnScreens) {
  const Screen older = Shown(screens::kOlderAttributes, "slashem");
  EXPECT_EQ(older.hero.race->name, "doppelganger");
  EXPECT_EQ(older.hero.role->name, "ice mage");
  EXPECT_EQ(older.hero.gender, Gender::kFemale);
  EXPECT_EQ((*older.ruleset)[older.hero.form].name, "xorn");

  const Screen them = Shown(
      "Gus the Digger  St18/50 Dx9 Co19 In8 Wi9 Ch7 ArcDwaMalLaw\nMines:5  $:0  HP:9(30) Pw:3(3) "
      "AC:5 MC:0 Exp:3 Wt:412/950 T:66 Brd Stn");
  EXPECT_EQ(them.ruleset->name, "slashthem");
  EXPECT_EQ(them.hero.race->name, "dwarf");
  EXPECT_THAT((std::array{them.hero.attributes[0], them.hero.depth, them.hero.weight}),
              ElementsAre(68, 5, 412));
  EXPECT_EQ(them.hero.encumbrance, Encumbrance::kBurdened);
  EXPECT_TRUE(them.hero.afflictions.Has(Affliction::kStunned));
}

TEST(Screen, TellsAPersonsLinesFromTheGames) {
  EXPECT_THAT(
      Doubtful(
          "a - a key\nYou hear a door open.\nI also have a wand of wishing.\nplease help\n(end)"),
      ElementsAre("I also have a wand of wishing.", "please help"));
}

}  // namespace
}  // namespace polyrules
