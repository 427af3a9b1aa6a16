#include "server/api/read/scenario.h"

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "core/error_details.h"
#include "gmock/gmock.h"
#include "google/protobuf/unknown_field_set.h"
#include "testing/messages.h"
#include "testing/round_trip.h"

namespace polyrules::api {
namespace {

using ::testing::HasSubstr;

World Start(std::string_view json) {
  const absl::StatusOr<Scenario> scenario = ReadScenario(Parsed<v1::Scenario>(json));
  EXPECT_EQ(scenario.status(), absl::OkStatus());
  EXPECT_EQ(CheckRoundTrip(scenario.value().start), absl::OkStatus());
  return scenario->start;
}

absl::Status Fault(std::string_view json, const Limits& limits = {}) {
  return ReadScenario(Parsed<v1::Scenario>(json), limits).status();
}

using Refusals = std::vector<std::pair<std::string, std::string>>;

// Each text goes between `before` and `after`.
void ExpectRefused(const std::string& before, const std::string& after, const std::string& path,
                   const Refusals& refusals) {
  for (const auto& [json, error] : refusals) {
    const std::string text = path + error;
    EXPECT_EQ(Fault(before + json + after), WithDetails(absl::InvalidArgumentError(text),
                                                        {.field = text.substr(0, text.find(": "))}))
        << json;
  }
}

TEST(ReadScenario, NamesTheFieldAndTheNearestName) {
  EXPECT_EQ(
      Fault(
          R"({"piles": [{"items": [{"name": "rock"}, {"name": "rock"}, {"name": "unicorn hron"}]}]})"),
      InvalidField("piles[0].items[2].name", R"(no "unicorn hron" in nethack-3.6; )"
                                             R"(did you mean "unicorn horn"?)"));
}

TEST(ReadScenario, PutsEachRingOnAHand) {
  const auto hands = [](const std::string& worn) {
    const World world = Start(R"({"hero": {"worn": [)" + worn + "]}}");
    return std::pair(world.hero.pack.at(0).hand, world.hero.pack.at(1).hand);
  };
  const std::pair right_first(Hand::kRight, Hand::kLeft);
  const std::pair left_first(Hand::kLeft, Hand::kRight);
  EXPECT_EQ(hands(R"({"name": "ring of warning", "copies": 2})"), right_first);
  EXPECT_EQ(hands(R"({"name": "ring of warning"}, {"name": "ring of hunger", "hand": "right"})"),
            left_first);
  EXPECT_EQ(hands(R"json("a ring of warning (on left hand)", "a ring of hunger")json"), left_first);
  EXPECT_EQ(
      hands(R"json("a ring of warning (on right hand)", "a ring of hunger (on right hand)")json"),
      right_first);
}

TEST(ReadScenario, RefusesAnImpossiblePast) {
  ExpectRefused(R"({"hero": {)", "}}", "hero.",
                {{R"("worn": [{"name": "ring of warning", "hand": "left", "copies": 2}])",
                  "worn[0].hand: another ring is on that hand"},
                 {R"("carried": [{"name": "ring of warning", "hand": "left"}])",
                  "carried[0].hand: only a ring that the hero wears has one"},
                 {R"("helm_alignment": "lawful")",
                  "helm_alignment: applies only to a neutral hero in a helm of opposite alignment"},
                 {R"("sins": 3)", "sins: nethack-3.6 has no sins"},
                 {R"("left_handed": true)", "left_handed: nethack-3.6 has no left-handed heroes"},
                 {R"("armor_bonuses": [{"bonus": 2}, {"bonus": 4}])",
                  "armor_bonuses[1].species: is given twice"}});
}

TEST(ReadScenario, RefusesImpossibleItems) {
  ExpectRefused(
      R"({"piles": [{"items": [{)", "}]}]}", "piles[0].items[0].",
      {
          {"", "name: is missing"},
          {R"("name": "\u001b[2J")", R"(name: no "\x1b[2J" in nethack-3.6)"},
          {R"("name": "long sword", "quantity": 5)",
           R"(quantity: "long sword" doesn't stack; use copies for separate items)"},
          {R"("name": "rock", "quantity": 0)", "quantity: 0 is not within 1 to 2147483647"},
          {R"("name": "rock", "copies": -1)", "copies: -1 is not within 1 to 60000"},
          {R"("name": "rock", "charges": 1)", R"(charges: doesn't apply to "rock")"},
          {R"("name": "rock", "erosion": 1)", R"(erosion: doesn't apply to "rock")"},
          {R"("name": "rock", "contents": [{"name": "rock"}])",
           R"(contents: doesn't apply to "rock")"},
          {R"("name": "dagger", "enchantment": 128)", "enchantment: 128 is not within -99 to 99"},
          {R"("name": "dagger", "material": "gold")",
           R"(material: in nethack-3.6 "dagger" is always of iron)"},
          {R"("name": "dagger", "original": "knife")", "original: nethack-3.6 has no hazy items"},
          {R"("name": "dagger", "artifact": "Excalibur")",
           R"(artifact: "Excalibur" is "long sword", not "dagger")"},
          {R"("name": "dagger", "id": 4, "copies": 2)", "id: copies can't share an id"},
          {R"("name": "sack", "id": 4, "contents": [{"name": "rock", "id": 4}])",
           "contents[0].id: another item has the id 4"},
      });
}

TEST(ReadScenario, RefusesImpossibleHeroes) {
  ExpectRefused(
      R"({"hero": {)", "}}", "hero.",
      {
          {R"("race": "doppelganger")", R"(race: no "doppelganger" in nethack-3.6)"},
          {R"("level": 31)", "level: 31 is not within 1 to 30"},
          {R"("hp": 61)", "hp: 61 is above the maximum, 60"},
          {R"("hp": 61, "hp_before_damage": 61)", "hp: 61 is above the maximum, 60"},
          {R"("hp": 0)", "hp: 0 is not within 1 to 1000000000"},
          {R"("energy": 61)", "energy: 61 is above the maximum, 60"},
          {R"("gender": "neuter")", "gender: only a monster is ever neuter"},
          {R"("race": "human", "attributes": {"dex": 19})",
           "attributes.dex: 19 is not within 3 to 18"},
          {R"("peak_attributes": {"int": 9})", "peak_attributes.int: 9 is below the attribute, 14"},
          {R"("lycanthropy": "newt")", R"(lycanthropy: "newt" is not a werecreature)"},
          {R"("afflictions": ["strangling"])",
           "afflictions[0]: strangling needs a worn amulet of strangulation"},
          {R"("worn": [{"name": "rock"}])", R"(worn[0].name: "rock" can't be worn)"},
          {R"("worn": [{"name": "ring mail"}, {"name": "plate mail"}])",
           "worn[1]: the suit slot holds only 1"},
          {R"("worn": [{"name": "ring of hunger", "copies": 3}])",
           "worn[0]: the ring slot holds only 2"},
          {R"("worn": [{"name": "small shield"}], "wielded": {"name": "quarterstaff"})",
           R"(wielded: "quarterstaff" needs both hands, and a shield is worn)"},
          {R"("worn": [{"name": "ring mail"}], "form": {"species": "xorn"})",
           R"(worn[0]: the form "xorn" can't wear "ring mail")"},
          {R"("worn": [{"name": "red dragon scales", "merged": true}])",
           "worn[0].merged: only dragon armour merges, and only with the form of its dragon"},
          {R"("form": {"species": "Medusa"})", R"(form.species: no hero can become "Medusa")"},
          {R"("form": {"species": "succubus", "gender": "male"})",
           R"(form.gender: "succubus" is always female)"},
      });
}

TEST(ReadScenario, RefusesImpossibleWorlds) {
  ExpectRefused(
      "{", "}", "",
      {
          {R"("ruleset": "slashen")",
           R"(ruleset: no "slashen" in the rulesets; did you mean "slashem"?)"},
          {R"("depth": 0)", "depth: 0 is not within 1 to 100"},
          {R"("polyinit": "newt")", "polyinit: nethack-3.6 has no such option"},
          {R"("piles": [{}, {"distance": 1}])", "piles[1].distance: another pile is at distance 1"},
          {R"("genocided": ["newt"], "monster": {"species": "newt"})",
           R"(monster.species: "newt" is genocided)"},
          {R"("monster": {"species": "newt", "turns_left": 5})",
           "monster.turns_left: nethack-3.6 has no timers on monsters' forms"},
          {R"("ruleset": "slashem", "monster": {"species": "newt", "condition": "rock", "turns_left": 5})",
           "monster.turns_left: a monster that isn't alive has none"},
          {R"("monster": {"species": "newt", "condition": "dead", "hp": 5})",
           "monster.hp: a monster that isn't alive has none"},
          {R"("monster": {"species": "newt", "distance": 2}, "further_monsters": [{"species": "newt", "distance": 2}])",
           "further_monsters[0].distance: another monster is at distance 2"},
          {R"("shuffled_materials": [{"name": "dagger", "material": "wood"}])",
           R"(shuffled_materials[0].name: the material of "dagger" isn't shuffled)"},
      });
}

TEST(ReadScenario, RefusesImpossibleActions) {
  ExpectRefused(R"({"hero": {"carried": [{"name": "rock"}]}, "actions": [{)", "}]}", "actions[0]",
                {
                    {"", ": is empty, but needs one kind of action, such as zap_piles"},
                    {R"("youpoly": {})", ".youpoly: nethack-3.6 has no such command"},
                    {R"("zap_piles": {"source": "trap"})",
                     R"(.zap_piles.source: "trap" is not one of: wand, spell)"},
                    {R"("polymorph_self": {"source": "genetic engineer"})",
                     ".polymorph_self.source: nethack-3.6 has no genetic engineer"},
                    {R"("dip": {"item": 1})", ".dip.item: no stack 1 in hero.carried, which has 1"},
                    {R"("wear": {})", R"(.wear.item: "rock" is not an amulet or ring)"},
                    {R"("stone_monster": {})",
                     ".stone_monster.monster: no monster 0; by then there are at most 0"},
                    {R"("hurt_hero": {})", ".hurt_hero.amount: 0 is not within 1 to 1000000000"},
                    {R"("wait": {"answers": [")" + std::string(256, 'x') + "\"]}",
                     ".wait.answers[0]: is longer than the 255 bytes that the prompt takes"},
                });
  EXPECT_EQ(Fault(R"({"piles": [{}], "actions": [{"zap_piles": {}}, {"stone_monster": {}}]})"),
            absl::OkStatus());
}

TEST(ReadScenario, RefusesWhatIsPastALimitBeforeExpandingIt) {
  const auto expect = [](std::string_view json, const Limits& limits, const char* error) {
    const absl::Status fault = Fault(json, limits);
    const ErrorDetails details = DetailsOf(fault);
    EXPECT_TRUE(absl::IsResourceExhausted(fault));
    EXPECT_EQ(fault.message(), error);
    EXPECT_TRUE(
        absl::StartsWith(error, details.field + ": past the limit on " + details.limit + ","));
  };
  const char* sacks =
      R"({"hero": {"carried": [{"name": "sack", "copies": 100, "contents": [{"name": "rock", "copies": 99, "quantity": 7}]}]}})";
  EXPECT_EQ(Start(sacks).contents.size(), 9900);
  expect(sacks, {.stacks = 9999},
         "hero.carried[0].contents[0]: past the limit on stacks, which is 9999");
  expect(sacks, {.nesting = 0},
         "hero.carried[0].contents[0]: past the limit on nesting, which is 0");
  expect(sacks, {.quantity = 6},
         "hero.carried[0].contents[0].quantity: past the limit on quantity, which is 6");
  expect(R"({"hero": {"carried": [{"name": "rock", "copies": 2147483647}]}})", {},
         "hero.carried[0]: past the limit on stacks, which is 10000");
  expect(R"({"monster": {}})", {.monsters = 0}, "monster: past the limit on monsters, which is 0");
  const char* waits = R"({"actions": [{"wait": {"turns": 1000000}}, {"wait": {}}]})";
  expect(waits, {.actions = 1}, "actions: past the limit on actions, which is 1");
  expect(waits, {}, "actions[1].wait.turns: past the limit on turns, which is 1000000");
}

// Calls `visit` with a message and each one within it.
template <typename Visit>
void Walk(google::protobuf::Message& message, Visit visit) {
  visit(message);
  const auto& reflection = *message.GetReflection();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const auto* field : fields) {
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) Walk(*reflection.MutableMessage(&message, field), visit);
    for (int i = 0; field->is_repeated() && i < reflection.FieldSize(message, field); ++i) {
      Walk(*reflection.MutableRepeatedMessage(&message, field, i), visit);
    }
  }
}

v1::Scenario WithEveryMessage() {
  return Parsed<v1::Scenario>(R"({
    "ruleset": "slashem", "conducts": {}, "piles": [{"items": [{"name": "rock"}]}],
    "shuffled_materials": [{"name": "wand of light", "material": "iron"}],
    "hero": {"attributes": {}, "peak_attributes": {}, "wielded": {"name": "rock"},
             "countdowns": [{"affliction": "blind", "turns_left": 1}],
             "carried": [{"name": "ring of hunger"}, {"name": "wand of polymorph"}],
             "form": {"species": "gnome lord", "attributes": {}}},
    "monster": {"species": "newt", "dropped": [{"name": "sack", "contents": [{"name": "rock"}]}]},
    "actions": [{"zap_piles": {}}, {"dip": {}}, {"polymorph_self": {}}, {"youpoly": {}},
      {"polymorph_monster": {}}, {"wait": {}}, {"hurt_hero": {"amount": 1}}, {"kill_hero": {}},
      {"hurt_monster": {"amount": 1}}, {"stone_monster": {}}, {"stone_to_flesh": {}}, {"wear": {}},
      {"remove": {}}, {"genocide": {"species": "newt"}}, {"pray": {}}, {"eat": {}}, {"lay_egg": {}},
      {"shed_ball": {}}, {"use_horn": {}}, {"attack": {}}, {"cure_lycanthropy": {}},
      {"strike": {}}, {"break_wand": {"item": 1}}, {"drop": {}}]})");
}

TEST(ReadScenario, RefusesUnknownFieldsAndEnumValuesEverywhere) {
  v1::Scenario scenario = WithEveryMessage();
  ASSERT_EQ(scenario.actions_size(), v1::Action::descriptor()->field_count());
  ASSERT_EQ(ReadScenario(scenario).status(), absl::OkStatus());
  const auto error = [&] { return ReadScenario(scenario).status().ToString(); };
  Walk(scenario, [&](google::protobuf::Message& message) {
    const auto& reflection = *message.GetReflection();
    reflection.MutableUnknownFields(&message)->AddVarint(99, 1);
    EXPECT_THAT(error(), HasSubstr(absl::StrCat(message.GetDescriptor()->name(),
                                                " has no field number 99")));
    reflection.MutableUnknownFields(&message)->Clear();

    for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
      const auto* field = message.GetDescriptor()->field(i);
      if (field->enum_type() == nullptr) continue;
      const int kept = field->is_repeated() ? 0 : reflection.GetEnumValue(message, field);
      field->is_repeated() ? reflection.AddEnumValue(&message, field, 77)
                           : reflection.SetEnumValue(&message, field, 77);
      EXPECT_THAT(error(), HasSubstr(": has no value 77; the choices are ")) << field->full_name();
      field->is_repeated() ? reflection.RemoveLast(&message, field)
                           : reflection.SetEnumValue(&message, field, kept);
    }
  });
}

TEST(ReadScenario, FillsInDefaults) {
  const World world = Start(R"({"hero": {"max_hp": 80, "form": {"species": "troll"},
    "worn": [{"name": " Amulet of STRANGULATION "}], "carried": [{"name": "wand of light", "id": 7}]},
    "monster": {"species": "kitten", "tame": true, "distance": 3},
    "further_monsters": [{"species": "chameleon"}],
    "piles": [{"distance": 5}, {"items": [{"artifact": "excalibur"}]}]})");
  const Ruleset& ruleset = *world.ruleset;
  EXPECT_EQ(ruleset.name, "nethack-3.6");
  EXPECT_EQ(world.depth, 10);
  EXPECT_FALSE(world.polyselfless);
  EXPECT_EQ(world.hero.natural.hp, 80);
  EXPECT_EQ(world.hero.hp_from_levels, 80);
  EXPECT_EQ(world.hero.form->hp, 30);
  EXPECT_EQ(world.hero.form->attributes[Attribute::kStr], kStrength18Full);
  EXPECT_TRUE(world.hero.Has(Power::kRegeneration));
  EXPECT_EQ(world.hero.TurnsLeft(Affliction::kStrangling), 6);
  EXPECT_EQ(Index(world.hero.pack[0].id), 8);
  EXPECT_EQ(world.hero.pack[1].charges, 4);
  EXPECT_EQ(world.monsters[0].tameness, 10);
  EXPECT_EQ(world.monsters[0].worth, -9);
  EXPECT_EQ(world.monsters[1].true_species, ruleset.known_species.chameleon);
  std::vector<int> distances(world.piles.size());
  std::ranges::transform(world.piles, distances.begin(), &Pile::distance);
  EXPECT_THAT(distances, ::testing::ElementsAre(0, 2, 3, 5));
  EXPECT_EQ(ruleset[world.piles[1].items.at(0).type].name, "long sword");
}

TEST(ReadScenario, SettlesLycanthropesAndLeavesChanceToTheRules) {
  const World wolf = Start(R"({"ruleset": "slashthem", "hero": {"race": "lycanthrope"}})");
  EXPECT_EQ(wolf.hero.beast, wolf.ruleset->known_species.werewolf);
  EXPECT_FALSE(
      Start(R"({"ruleset": "slashthem", "hero": {"race": "lycanthrope", "role": "lunatic"}})")
          .hero.IsLycanthropic());
  const World newt = Start(
      R"({"ruleset": "xnethack", "polyinit": "newt", "hero": {"worn": [{"name": "plate mail"}]}})");
  EXPECT_FALSE(newt.hero.form.has_value());
  EXPECT_TRUE(newt.polyselfless);
}

TEST(ReadScenario, AcceptsTheOddStatesThatTheRulesReach) {
  for (
      const char* json :
      {R"({"genocided": ["wizard"], "hero": {"hp": -1, "form": {"species": "newt"}}})",
       R"({"hero": {"dead": true, "hp": -7, "max_hp": -2, "hp_from_levels": 90}})",
       R"({"hero": {"worn": [{"name": "amulet of strangulation"}], "countdowns": [{"affliction": "strangling"}]}})",
       R"({"ruleset": "slashthem", "hero": {"race": "incantifier", "energy": 700}})",
       R"({"ruleset": "slashthem", "hero": {"hp": 70, "hp_before_damage": 70}})",
       R"({"ruleset": "slashem", "hero": {"carried": [{"name": "amulet of unchanging", "original": "amulet of ESP", "turns_left": 0}]}})",
       R"({"monster": {"species": "vampire", "true_species": "", "condition": "statue", "worn": [{"name": "plate mail"}]}})"}) {
    SCOPED_TRACE(json);
    Start(json);
  }
}

TEST(ReadScenario, LetsASmallFormWithHandsWearACloakAndNoSuit) {
  for (const std::string_view game : RulesetNames()) {
    const auto wearing = [&](const std::string& form, const std::string& item) {
      return Fault(R"({"ruleset": ")" + std::string(game) + R"(", "hero": {"form": {"species": ")" +
                   form + R"("}, "worn": [{"name": ")" + item + R"("}]}})");
    };
    EXPECT_EQ(wearing("quasit", "elven cloak"), absl::OkStatus());
    EXPECT_THAT(std::string(wearing("quasit", "ring mail").message()), HasSubstr("can't wear"));
    EXPECT_THAT(std::string(wearing("jackal", "elven cloak").message()), HasSubstr("can't wear"));
    EXPECT_THAT(std::string(wearing("homunculus", "elven cloak").message()),
                HasSubstr("can't wear"));
  }
}

TEST(CheckRoundTrip, NoticesALoss) {
  World world = Start(R"({"hero": {"carried": [{"name": "rock"}]}})");
  world.hero.pack[0].charges = 1;
  EXPECT_EQ(CheckRoundTrip(world), absl::InternalError("an end state loses something of the pack"));
}

}  // namespace
}  // namespace polyrules::api
