#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "server/api/read/request.h"
#include "testing/messages.h"
#include "testing/round_trip.h"

namespace polyrules::api {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::Not;
using ::testing::Pair;

std::string InPile(const std::string& items, const std::string& more = "") {
  return "{" + more + R"("piles": [{"items": [)" + items + "]}]}";
}

struct Reading {
  explicit Reading(const std::string& json) {
    Notes notes;
    const absl::StatusOr<Scenario> read = ReadScenario(Parsed<v1::Scenario>(json), {}, {}, notes);
    EXPECT_EQ(read.status(), absl::OkStatus()) << json;
    scenario = read.value();
    notes.Explain(Playing(scenario));
    assumptions = notes.assumptions;
    EXPECT_EQ(CheckRoundTrip(scenario.start), absl::OkStatus()) << json;
  }

  const std::vector<Item>& pile() const { return scenario.start.piles.back().items; }
  const std::vector<UnknownType>& types() const { return scenario.unknowns.types; }
  std::string_view Name(ObjectId type) const { return (*scenario.start.ruleset)[type].name; }

  std::map<std::string_view, int> Weights(size_t unknown = 0) const {
    std::map<std::string_view, int> weights;
    for (const uint16_t ticket : types().at(unknown).weights.tickets())
      ++weights[Name(types()[unknown].stacks[0].candidates[ticket].type)];
    return weights;
  }

  Scenario scenario;
  std::vector<std::string> assumptions;
};

std::string UnknownsFault(const std::string& json, const Limits& limits = {}) {
  return std::string(ReadScenario(Parsed<v1::Scenario>(json), limits).status().message());
}

TEST(ItemText, IsTheSameAsItsFields) {
  const Reading text(InPile(R"json("4 blessed +0 unicorn horns", "3 cursed very rusty +2 daggers",
      "a wand of fire (1:2)")json"));
  const Reading fields(InPile(R"({"name": "unicorn horn", "buc": "blessed", "copies": 4},
      {"name": "dagger", "buc": "cursed", "quantity": 3, "erosion": 2, "enchantment": 2},
      {"name": "wand of fire", "recharged": 1, "charges": 2})"));
  EXPECT_TRUE(text.scenario.start == fields.scenario.start);
  EXPECT_TRUE(text.scenario.unknowns.empty());
  EXPECT_THAT(text.assumptions, IsEmpty());
  EXPECT_THAT(fields.assumptions, IsEmpty());
}

TEST(ItemText, TakesEveryLabelledLine) {
  std::ifstream file("conformance/inventory/lines.tsv");
  std::string row;
  std::getline(file, row);
  int items = 0;
  while (std::getline(file, row)) {
    const std::vector<std::string> cells = absl::StrSplit(row, '\t');
    if (cells[3] == "skip") continue;
    const Reading read(InPile('"' + cells[1] + '"', R"("ruleset": ")" + cells[0] + "\","));
    EXPECT_TRUE(cells[2].empty() || read.Name(read.pile()[0].type) == cells[2]) << row;
    ++items;
  }
  EXPECT_GT(items, 90);
}

TEST(ItemText, YieldsToFields) {
  const Reading read(InPile(R"({"text": "2 cursed +1 daggers", "buc": "blessed", "quantity": 5})"));
  EXPECT_EQ(read.pile()[0].buc, Buc::kBlessed);
  EXPECT_EQ(read.pile()[0].quantity, 5);
  EXPECT_EQ(read.pile()[0].enchantment, 1);
}

TEST(ItemText, CountsSeparateStacksForLimitsAndIndexes) {
  EXPECT_THAT(UnknownsFault(InPile(R"("4 unicorn horns")"), {.stacks = 3}),
              HasSubstr("limit on stacks"));
  EXPECT_EQ(UnknownsFault(InPile(R"("4 daggers")"), {.stacks = 3}), "");
  EXPECT_THAT(UnknownsFault(InPile(R"("9000000000 daggers")")), HasSubstr("limit on quantity"));
  EXPECT_THAT(UnknownsFault(R"({"hero": {"wielded": "2 maces"}})"), HasSubstr("only one stack"));
  const Reading read(R"json({"hero": {"carried": ["2 towels (being worn)", "a dagger"]},
                             "actions": [{"dip": {"item": 2}}]})json");
  const std::vector<Item>& pack = read.scenario.start.hero.pack;
  EXPECT_EQ(std::get<Dip>(read.scenario.actions[0]).item, pack[2].id);
  EXPECT_EQ(pack[0].slot, Slot::kNone);
  EXPECT_THAT(read.assumptions, Contains(HasSubstr("only carried")));
}

TEST(ItemText, StatesEachDefaultOnce) {
  const Reading read(InPile(R"("a hazy cursed wand of fire", "a cursed wand of cold")",
                            R"("ruleset": "slashem",)"));
  EXPECT_TRUE(read.pile()[0].IsHazy());
  EXPECT_THAT(read.assumptions,
              ElementsAre("An item whose charges aren't shown has 4.",
                          HasSubstr("commonest other type"), HasSubstr("500 turns")));
}

TEST(PartialKnowledge, WeighsTypesByFrequency) {
  EXPECT_THAT(Reading(InPile(R"("a lamp")")).Weights(),
              ElementsAre(Pair("magic lamp", 1), Pair("oil lamp", 3)));
  EXPECT_THAT(Reading(InPile(R"({"candidates": ["wand of wishing", "wand of light"]})")).Weights(),
              ElementsAre(Pair("wand of light", 19), Pair("wand of wishing", 1)));
  EXPECT_EQ(Reading(InPile(R"({"object_class": "wand"})")).Weights().size(), 24);
  EXPECT_THAT(Reading(InPile(R"("a white gem")", R"("depth": 30,)")).Weights(),
              Contains(Key("diamond")));
  EXPECT_THAT(Reading(InPile(R"("a white gem")", R"("depth": 1,)")).Weights(),
              Not(Contains(Key("diamond"))));
}

TEST(PartialKnowledge, LeavesOutWhatIsIdentifiedOrRuledOut) {
  EXPECT_THAT(
      Reading(InPile(R"("a bag", "a sack")", R"("identified": ["bag of tricks"],)")).Weights(),
      ElementsAre(Key("bag of holding"), Key("oilskin sack")));
  EXPECT_EQ(Reading(InPile(R"("a +0 jade ring")")).Weights().size(), 6);
  for (const auto& [item, name] : std::map<std::string, std::string>{
           {R"json("a bag (0:3)")json", "bag of tricks"},
           {R"("a rusty pair of old gloves")", "gauntlets of power"}}) {
    const Reading read(InPile(item));
    EXPECT_THAT(read.types(), IsEmpty());
    EXPECT_EQ(read.Name(read.pile()[0].type), name);
  }
}

TEST(PartialKnowledge, GivesEveryCandidateTheMaterialOfTheLook) {
  const Reading read(InPile(R"({"appearance": "silver", "object_class": "wand"})"));
  for (const Item& item : read.types().at(0).stacks[0].candidates)
    EXPECT_EQ(item.material, Material::kSilver);
}

TEST(PartialKnowledge, SharesAShuffledLookButNotAFixedOne) {
  const Reading read(R"({"hero": {"carried": [{"name": "sack", "contents": ["a +1 jade ring"]}]},
      "piles": [{"distance": 3, "items": ["2 jade rings", "2 lamps"]}, {"distance": 1}]})");
  ASSERT_EQ(read.types().size(), 3);
  const std::vector<UnknownType::Stack>& rings = read.types()[0].stacks;
  ASSERT_EQ(rings.size(), 3);
  EXPECT_EQ(rings[1].candidates.size(), 6);
  EXPECT_EQ(rings[1].candidates[5].id, read.pile()[1].id);
  EXPECT_TRUE((rings[1].place == Place{Place::List::kPile, 2, 1}));
  EXPECT_TRUE((rings[2].place == Place{Place::List::kContents, 0, 0}));
  EXPECT_EQ(read.scenario.unknowns.blessings.size(), 5);
}

TEST(PartialKnowledge, TakesAnUnknownBlessingAndARangeOfLuck) {
  const Reading read(
      InPile(R"({"name": "rock", "buc": "unknown"})",
             R"("hero": {"luck_range": {"min": 3}}, "actions": [{"zap_piles": {}}],)"));
  EXPECT_EQ(read.scenario.unknowns.blessings.at(0).weights.tickets().size(), 10);
  EXPECT_EQ(read.scenario.unknowns.luck.value_or(Range{}).low, 3);
  EXPECT_THAT(
      read.assumptions,
      ElementsAre("Not given, so taken as: depth 10.", "Each Luck from 3 to 10 is equally likely.",
                  "An unknown blessing is uncursed 8 times in 10, blessed 1 and cursed 1."));
}

TEST(PartialKnowledge, BelievesALabelThatSpellsAPossibleType) {
  for (const auto& [item, name] : std::map<std::string, std::string>{
           {"a bag called holding", "bag of holding"},
           {"a bag called BoH", "bag of holding"},
           {"a lamp called Magic", "magic lamp"},
           {"a gray stone called luck", "luckstone"},
           {"a cloak called MR", "cloak of magic resistance"},
           {"a pair of boots called speed", "speed boots"},
           {"an amulet called versus poison", "amulet versus poison"},
           {"2 scrolls called scroll of identify", "scroll of identify"}}) {
    const Reading read(InPile('"' + item + '"'));
    EXPECT_THAT(read.types(), IsEmpty()) << item;
    EXPECT_EQ(read.Name(read.pile()[0].type), name);
    EXPECT_THAT(read.assumptions, Contains(HasSubstr("as its label says")));
  }
  for (const std::string& json :
       {InPile(R"("a bag called holding")", R"("ignore_labels": true,)"),
        InPile(R"("a bag called holding")", R"("identified": ["bag of holding"],)"),
        InPile(R"("a bag called holding?")"), InPile(R"("a bag named holding")"),
        InPile(R"("a potion called not healing")"), InPile(R"("a wand called holding")")})
    EXPECT_EQ(Reading(json).types().size(), 1) << json;
}

TEST(PartialKnowledge, NarrowsByAShopsPrice) {
  const auto weights = [](const std::string& item, const std::string& hero,
                          const std::string& more = "") {
    return Reading(InPile('"' + item + '"', more + R"("hero": {)" + hero + "},")).Weights();
  };
  const std::string knight = R"("role": "knight", "attributes": {"cha": 12})";
  // Enchant weapon costs 60, and so 80 one time in four.
  EXPECT_THAT(
      weights("2 scrolls labeled KIRJE (unpaid, 160 zorkmids)", knight),
      ElementsAre(Pair("scroll of enchant armor", 189), Pair("scroll of enchant weapon", 80),
                  Pair("scroll of remove curse", 195)));
  const auto dear = ElementsAre(Key("wand of death"), Key("wand of wishing"));
  EXPECT_THAT(weights("an oak wand, price 500 zorkmids", knight), dear);
  EXPECT_THAT(
      weights("an oak wand (for sale, 250 zorkmids)",
              R"("role": "knight", "attributes": {"cha": 18}, "worn": ["a +1 ring of adornment"])"),
      dear);
  EXPECT_THAT(weights("an oak wand (for sale, 889 zorkmids)",
                      R"("role": "tourist", "attributes": {"cha": 12})"),
              dear);
  EXPECT_THAT(
      weights("an oak wand, 1500 zorkmids", R"("role": "barbarian", "attributes": {"cha": 12})",
              R"("ruleset": "slashem",)"),
      Contains(Key("wand of wishing")));
  EXPECT_EQ(weights("an oak wand (unpaid, 7 zorkmids)", knight).size(), 24);
  EXPECT_THAT(weights("a red gem (unpaid, 3500 zorkmids)", knight),
              Contains(Key("worthless piece of red glass")));
}

TEST(PartialKnowledge, TiesALookToItsDiscoveredType) {
  const Reading read(
      InPile(R"("a milky potion", "a fizzy potion")",
             R"("discoveries": [{"name": "potion of oil", "appearance": "milky"}],)"));
  EXPECT_EQ(read.Name(read.pile()[0].type), "potion of oil");
  EXPECT_THAT(read.Weights(), Not(Contains(Key("potion of oil"))));
}

TEST(PartialKnowledge, RefusesWhatCannotBe) {
  for (const auto& [json, error] : std::map<std::string, std::string>{
           {InPile(R"("a magic markr")"), R"(piles[0].items[0].text: no "magic markr")"},
           {InPile(R"({"object_class": "wnad"})"), R"(did you mean "wand")"},
           {InPile(R"({"appearance": "milkey"})"), R"(did you mean "milky")"},
           {InPile(R"({"appearance": "ruby"})"), "needs a class"},
           {InPile(R"({"buc": "unknown"})"), "name: is missing"},
           {InPile(R"({"candidates": ["rock", "apple"]})"), "different classes"},
           {InPile(R"({"text": "a bag", "candidates": ["rock"]})"), "candidates: contradicts"},
           {InPile(R"("a +3 milky potion")"), "enchantment: doesn't apply"},
           {InPile(R"("a lamp")", R"("identified": ["oil lamp", "magic lamp"],)"),
            "piles[0].items[0]: every type"},
           {InPile(R"("a +1 jade ring", {"appearance": "jade", "candidates": ["ring of hunger"]})"),
            "no one type fits"},
           {InPile(R"("a lamp called a", "a lamp called b", "a lamp called c")"),
            "too few types are left"},
           {R"({"discoveries": [{"name": "potion of oil", "appearance": "jade"}]})",
            "no potion in"},
           {InPile(R"("2 apples, a lamp")"), "lists 2 items"},
           {InPile(R"("9000 rings", "999 rings")"), "limit on candidates"},
           {R"({"hero": {"worn": [{"object_class": "armor"}]}})", "could be worn in"},
           {R"({"hero": {"luck": 1, "luck_range": {}}})", "beside luck"},
           {R"({"hero": {"luck_range": {"min": 11}}})", "is above max"}}) {
    EXPECT_THAT(UnknownsFault(json), HasSubstr(error)) << json;
  }
}

}  // namespace
}  // namespace polyrules::api
