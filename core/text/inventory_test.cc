#include "core/text/inventory.h"

#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "core/text/print_item.h"
#include "core/text/screen/screen.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace polyrules {
namespace {

using ::testing::HasSubstr;

std::string Cell(std::optional<int> number) { return number ? std::to_string(*number) : ""; }

// The columns of lines.tsv from `name` on, joined by "|", without the empty ones at the end.
std::string Meaning(const std::string& game, const std::string& text,
                    const std::string& role = "") {
  const Ruleset& ruleset = *FindRuleset(game);
  const absl::StatusOr<Screen> read = ReadScreen(text, {.ruleset = &ruleset, .role = role});
  if (!read.ok()) return "error: " + std::string(read.status().message());
  if (read->items.size() != 1) return read->items.empty() ? "|skip" : "several";
  const ItemLine* const line = &read->items[0].said;
  const std::string cells = absl::StrJoin(
      {std::string(ruleset[line->type].name),
       std::string(line->object_class ? kObjectClassNames[Index(*line->object_class)] : ""),
       line->appearance, std::to_string(line->quantity),
       std::string(line->buc ? kBucNames[Index(*line->buc)] : "unknown"), Cell(line->enchantment),
       Cell(line->charges), Cell(line->recharged), ruleset[line->species].unique_name,
       std::string(ruleset[line->artifact].name)},
      "|");
  return cells.substr(0, cells.find_last_not_of('|') + 1);
}

void ExpectMeanings(const std::string& game,
                    const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, meaning] : cases) EXPECT_EQ(Meaning(game, text), meaning) << text;
}

TEST(Inventory, ReadsEveryLabelledLine) {
  std::ifstream file("conformance/inventory/lines.tsv");
  std::string row;
  std::getline(file, row);
  int rows = 0;
  for (; std::getline(file, row); ++rows) {
    const std::vector<std::string> cells = absl::StrSplit(row, '\t');
    const std::string meaning = absl::StrJoin(cells.begin() + 2, cells.end(), "|");
    EXPECT_EQ(Meaning(cells[0], cells[1]), meaning.substr(0, meaning.find_last_not_of('|') + 1))
        << row;
  }
  EXPECT_GT(rows, 100);
}

void ExpectRoundTrip(const Ruleset& ruleset, ItemLine line) {
  for (const int quantity : {1, 3}) {
    line.quantity = quantity;
    for (const Buc buc : {Buc::kUncursed, Buc::kCursed}) {
      line.buc = buc;
      const std::string text = PrintItemLine(ruleset, line);
      const absl::StatusOr<ItemLine> read = ReadItemLine(ruleset, text);
      ASSERT_TRUE(read.ok()) << ruleset.name << ": " << text << ": " << read.status();
      EXPECT_TRUE(*read == line) << ruleset.name << ": " << text << " came back as "
                                 << PrintItemLine(ruleset, *read);
    }
    if (line.artifact != ArtifactId::kNone) break;
  }
}

ItemLine OfType(const Ruleset& ruleset, ObjectId type) {
  return {.type = type, .object_class = ruleset[type].object_class};
}

TEST(Inventory, ReadsBackEveryTypeAndArtifact) {
  for (const std::string_view game : RulesetNames()) {
    const Ruleset& ruleset = *FindRuleset(game);
    for (size_t i = 1; i < ruleset.objects.size(); ++i) {
      const ObjectType& type = ruleset.objects[i];
      ItemLine line = OfType(ruleset, static_cast<ObjectId>(i));
      ExpectRoundTrip(ruleset, line);
      line.letter = 'q';
      line.slot = type.slot;
      if (type.slot == Slot::kRing) line.hand = i % 2 == 0 ? Hand::kLeft : Hand::kRight;
      line.greased = line.erodeproof = line.rusts = true;
      line.erosion = 2;
      line.corrosion = 3;
      if (type.Is(Tag::kEnchantable)) line.enchantment = -2;
      if (type.Is(Tag::kCharged)) line.charges = line.recharged = 1;
      if (ruleset.items.have_own_materials && type.IsGear()) line.material = Material::kMithril;
      ExpectRoundTrip(ruleset, line);
    }
    for (size_t i = 1; i < ruleset.artifacts.size(); ++i) {
      ItemLine line = OfType(ruleset, ruleset.artifacts[i].base);
      line.artifact = static_cast<ArtifactId>(i);
      ExpectRoundTrip(ruleset, line);
    }
  }
}

TEST(Inventory, ReadsBackEveryLook) {
  for (const std::string_view game : RulesetNames()) {
    const Ruleset& ruleset = *FindRuleset(game);
    for (size_t i = 1; i < ruleset.objects.size(); ++i) {
      const ObjectType& type = ruleset.objects[i];
      // This look is also a name, which wins.
      if (type.appearance.empty() || type.appearance == "Amulet of Yendor") continue;
      const absl::StatusOr<ItemLine> look =
          ReadAppearance(ruleset, type.appearance, type.object_class);
      ASSERT_TRUE(look.ok()) << look.status();
      EXPECT_EQ(look->appearance, type.appearance);
      EXPECT_THAT(look->candidates, ::testing::Contains(static_cast<ObjectId>(i))) << type.name;
      ExpectRoundTrip(ruleset, *look);
    }
  }
}

TEST(Inventory, ReadsBackEverySpecies) {
  for (const std::string_view game : RulesetNames()) {
    const Ruleset& ruleset = *FindRuleset(game);
    const KnownObjects& known = ruleset.known_objects;
    for (const ObjectId type : {known.corpse, known.egg, known.tin, known.statue, known.figurine}) {
      for (size_t i = 1; i < ruleset.species.size(); ++i) {
        ItemLine line = OfType(ruleset, type);
        line.species = static_cast<SpeciesId>(i);
        ExpectRoundTrip(ruleset, line);
      }
    }
  }
}

TEST(Inventory, PrintsAsTheGamesDo) {
  const Ruleset& ruleset = *FindRuleset("nethack-3.6");
  for (const std::string text :
       {"e - the blessed rustproof +6 Excalibur (weapon in hand)", "3 +0 knives", "12 ya",
        "a +0 pair of mud boots (being worn)", "2 worthless pieces of red glass", "a unicorn horn",
        "3 potions of holy water", "2 scrolls labeled KIRJE", "a wand of wishing (1:-1)",
        "an uncursed figurine of an Archon", "2 tins of newt meat", "an empty horn of plenty"}) {
    EXPECT_EQ(PrintItemLine(ruleset, ReadItemLine(ruleset, text).value()), text);
  }
}

TEST(Inventory, SeesThroughFrames) {
  for (const std::string text :
       {"a) a dagger", "a + a dagger", "a-a dagger", "a -a dagger", "a \u2013 a\u00a0dagger",
        "\u2502 a - a dagger      \u2502", "| a dagger |", "|..@.d|   a - a dagger", "\t* dagger ",
        "You feel here a dagger.", "There is an altar here.  You see here a dagger.--More--",
        "a dagger, price 200 zorkmids.", "a dagger {40}", "a dagger (alternate weapon; not wi",
        "a dagger named +3 Sting", "a dagger named Excalibur",
        "\x1b[1;32ma - a dagger\x1b(B\x1b[m\x1b[K"}) {
    EXPECT_EQ(Meaning("nethack-3.6", text), "dagger|weapon||1|unknown") << text;
  }
}

TEST(Inventory, ReadsLinesCutAtEightyBytes) {
  const std::string start = "a blessed greased thoroughly rusty thoroughly corroded rustproof ";
  const auto cut = [&](const std::string& end) { return (start + end).substr(0, 80); };
  ExpectMeanings("nethack-3.6",
                 {{cut("+1 dwarvish mattock"), "dwarvish mattock|weapon||1|blessed|1"},
                  {cut("+1 long sword named Bob"), "long sword|weapon||1|blessed|1"},
                  {cut("+1 pick-axe (weapon in hand)"), "pick-axe|tool||1|blessed|1"},
                  {cut("iron wand (0:15)"), "|wand|iron|1|blessed"}});
  EXPECT_THAT(Meaning("nethack-3.6", cut("+1 dwarvish short sword").substr(0, 77)),
              HasSubstr("error"));
}

TEST(Inventory, ReadsNamesAsPeopleTypeThem) {
  ExpectMeanings("nethack-3.6",
                 {{"GREY dragon scalemail", "gray dragon scale mail|armor||1|unknown"},
                  {"+2longsword", "long sword|weapon||1|uncursed|2"},
                  {"a -1 t shirt", "T-shirt|armor||1|unknown|-1"},
                  {"K-ration", "K-ration|food||1|unknown"},
                  {"two handed sword", "two-handed sword|weapon||1|unknown"},
                  {"two turquoises", "turquoise stone|gem||2|unknown"},
                  {"turquoise x3", "turquoise stone|gem||3|unknown"},
                  {"2 pairs of speed boots", "speed boots|armor||2|unknown"},
                  {"3 tins of spinach", "tin|food||3|unknown"},
                  {"a tin of soup made from newt meat", "tin|food||1|unknown||||newt"},
                  {"the Oracle's uncursed corpse", "corpse|food||1|uncursed||||Oracle"},
                  {"Croesus' corpse", "corpse|food||1|unknown||||Croesus"},
                  {"a very large glob of gray ooze", "glob of gray ooze|food||1|unknown"},
                  {"a very heavy iron ball (chained to you)", "heavy iron ball|ball||1|unknown"},
                  {"2 scrolls labeled Foobie Bletch", "|scroll|FOOBIE BLETCH|2|unknown"},
                  {"a forked wand", "|wand|forked|1|unknown"},
                  {"a helmet called brilliance", "|armor||1|unknown"},
                  {"a bag called holding containing 2 items", "|tool|bag|1|unknown"},
                  {"a +0 iron hook", "|tool|iron hook|1|uncursed|0"},
                  {"a +1 pair of yugake", "leather gloves|armor||1|unknown|1"}});
}

TEST(Inventory, KnowsEachGamesWords) {
  ExpectMeanings("slashem", {{"a rusty wand", "|wand|rusty|1|unknown"},
                             {"a rusty wand called fear", "|wand||1|unknown"}});
  ExpectMeanings("xnethack", {{"a pair of iron gloves", "gloves|armor||1|unknown"},
                              {"a gold ring", "|ring|gold|1|unknown"},
                              {"an indestructible glass koto", "mundane harp|tool||1|unknown"}});
  ExpectMeanings("slashthem", {{"a selfmade +0 o-yoroi", "plate mail|armor||1|unknown|0"},
                               {"o-yoroi", "plate mail|armor||1|unknown"},
                               {"2 sea biscuits", "cram ration|food||2|unknown"},
                               {"a +1 dagger", "dagger|weapon||1|unknown|1"}});
  EXPECT_THAT(Meaning("nethack-3.6", "a kunai"), HasSubstr("error"));
}

TEST(Inventory, ReadsADumpLog) {
  ExpectMeanings(
      "slashthem",
      {{"a [blessed] iron wand [of digging (0:4)]", "wand of digging|wand|iron|1|blessed||4|0"},
       {"a [blessed] iron wand [of digging 0:4]", "wand of digging|wand|iron|1|blessed||4|0"},
       {"a wand of fire [1:2]", "wand of fire|wand||1|unknown||2|1"},
       {"a [cursed -1] pair of mud boots [speed] (being worn)",
        "speed boots|armor|mud boots|1|cursed|-1"},
       {"2 red gems [worthless glass]", "worthless piece of red glass|gem|red|2|unknown"},
       {"2 white gems [diamonds]", "diamond|gem|white|2|unknown"},
       {"a bag called x [of holding]", "bag of holding|tool|bag|1|unknown"},
       {"a clear potion [of holy water]", "potion of water|potion|clear|1|blessed"},
       {"a potion of [unholy] water", "potion of water|potion||1|cursed"},
       {"a jade ring [of mood]", "mood ring|ring|jade|1|unknown"},
       {"a tin [of newt meat]", "tin|food||1|unknown||||newt"},
       {"an [uncursed cockatrice] egg", "egg|food||1|uncursed||||cockatrice"},
       {"a runed dagger [elven]", "elven dagger|weapon|runed dagger|1|unknown"}});
}

TEST(Inventory, APriestIsNeverShownUncursed) {
  EXPECT_EQ(Meaning("nethack-3.6", "a ring mail", "priest"), "ring mail|armor||1|uncursed");
  EXPECT_EQ(Meaning("slashem", "a ring mail", "necromancer"), "ring mail|armor||1|uncursed");
  EXPECT_EQ(Meaning("slashem", "a ring mail", "monk"), "ring mail|armor||1|unknown");
}

TEST(Inventory, SkipsWhatIsNoItem) {
  for (const std::string text :
       {"Potions", "Gems/Stones", "Rings  ('=')", "Armor", "(end)", "\u250c\u2500\u2500\u2510",
        "|...@..|", "Never mind.", "The wand glows and fades.", "A glass golem arises!",
        "Pick up what?", "Agent the Evoker   St:18/02 Dx:14", "Really attack? [yn] (n)"}) {
    EXPECT_EQ(Meaning("nethack-3.6", text), "|skip") << text;
  }
}

TEST(Inventory, ReportsWhatLooksLikeAnItem) {
  for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
           {"a - a blessed +2 lnog sword",
            R"(no "lnog sword" in nethack-3.6; did you mean "long sword")"},
           {"magic markr", R"(did you mean "magic marker")"},
           {"You see here a wand of deth.", R"(did you mean "wand of death")"},
           {"2 Lizzard Corpses.", R"(did you mean "lizard")"},
           {"a blessed cursed dagger", "two blessings"},
           {"cursed holy water", "two blessings"},
           {"0 daggers", "count is out of range"},
           {"99999999999999999999 daggers", "count is out of range"},
           {"a - a blessed", "no item is named"},
           {"a \x07"
            "d\u00e4gger\u202e",
            "\\x07d\u00e4gger\\u202e"},
           {std::string(kLongestItemLine + 1, 'a'), "longer than 512 bytes"}}) {
    EXPECT_THAT(Meaning("nethack-3.6", text), HasSubstr(error)) << text;
  }
}

}  // namespace
}  // namespace polyrules
