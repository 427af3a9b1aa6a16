#include "core/analysis/omissions.h"

#include <fstream>
#include <iterator>
#include <map>
#include <string>

#include "gmock/gmock.h"
#include "server/api/rpc/rpcs.h"
#include "testing/messages.h"

namespace polyrules::api {
namespace {

// A scenario that touches each omission.
const std::map<std::string_view, const char*> kTouching = {
    {"materials",
     R"({"hero": {"form": {"species": "xorn"}, "carried": ["an uncursed ring of polymorph control"]}, "actions": [{"eat": {}}]})"},
    {"gehennom", R"({"depth": 40, "actions": [{"polymorph_self": {}}]})"},
    {"answers",
     R"({"hero": {"intrinsics": ["polymorph control"]}, "actions": [{"polymorph_self": {}}]})"},
    {"spells", R"({"actions": [{"polymorph_self": {"source": "spell"}}]})"},
    {"rest", R"({"actions": [{"wait": {}}]})"},
    {"exercise", R"({"actions": [{"wait": {"turns": 700}}]})"},
    {"ageing", R"({"hero": {"carried": [{"name": "egg"}]}, "actions": [{"wait": {}}]})"},
    {"prayer", R"({"actions": [{"pray": {}}]})"},
    {"wrath", R"({"hero": {"luck_range": {}}, "actions": [{"pray": {}}]})"},
    {"favours", R"({"hero": {"alignment_record": 20}, "actions": [{"pray": {}}]})"},
    {"meals", R"({"actions": [{"eat": {"corpse": "jackal"}}]})"},
    {"after-effects", R"({"actions": [{"eat": {"corpse": "wraith"}}]})"},
    {"eaten bonuses",
     R"({"hero": {"carried": [{"name": "ring of protection"}]}, "actions": [{"eat": {}}]})"},
    {"cursed horn",
     R"({"hero": {"carried": [{"name": "unicorn horn", "buc": "unknown"}]}, "actions": [{"use_horn": {"item": 0}}]})"},
    {"attack", R"({"actions": [{"attack": {}}]})"},
    {"melee", R"({"monster": {"species": "jackal"}, "actions": [{"strike": {}}]})"},
    {"odd weapons",
     R"({"hero": {"wielded": "Excalibur"}, "monster": {"species": "jackal"}, "actions": [{"strike": {}}]})"},
    {"odd attacks",
     R"({"hero": {"form": {"species": "green slime"}}, "monster": {"species": "jackal"}, "actions": [{"strike": {}}]})"},
    {"steed",
     R"({"monster": {"species": "pony", "tame": true, "ridden": true}, "actions": [{"polymorph_self": {}}]})"},
    {"broken wand",
     R"({"hero": {"carried": [{"name": "wand of polymorph"}]}, "actions": [{"break_wand": {}}]})"},
    {"dooms", R"({"actions": [{"kill_hero": {"cause": "beheading"}}]})"},
    {"ritual",
     R"({"ruleset": "slashem", "hero": {"role": "ice mage"}, "actions": [{"youpoly": {}}]})"},
    {"erinys",
     R"({"ruleset": "nethack-5.0", "hero": {"worn": [{"name": "fedora", "id": 1}]}, "actions": [{"dip": {"item_id": 1}}]})"},
    {"mixing",
     R"({"hero": {"carried": [{"name": "potion of healing"}]}, "actions": [{"dip": {"potion": "restore ability"}}]})"},
    {"engineer",
     R"({"ruleset": "slashem", "actions": [{"polymorph_self": {"source": "genetic engineer"}}]})"},
    {"kills", R"({"monster": {"species": "jackal"}, "actions": [{"polymorph_monster": {}}]})"},
    {"notables", R"({"monster": {"species": "shopkeeper"}, "actions": [{"stone_monster": {}}]})"},
    {"explosions",
     R"({"monster": {"species": "gas spore"}, "actions": [{"hurt_monster": {"amount": 99}}]})"},
    {"dressing",
     R"({"ruleset": "xnethack", "monster": {"species": "jackal", "carried": [{"name": "robe"}]}, "actions": [{"polymorph_monster": {}}]})"},
    {"glass",
     R"({"ruleset": "xnethack", "monster": {"species": "glass golem"}, "actions": [{"hurt_monster": {"amount": 99}}]})"},
    {"high scores",
     R"({"ruleset": "nethack-5.0", "monster": {"species": "doppelganger"}, "actions": [{"wait": {}}]})"},
    {"groups", R"({"genocided": ["iron golem"], "actions": [{"zap_piles": {}}]})"},
    {"crashes",
     R"({"ruleset": "slashem", "hero": {"worn": [{"name": "amulet of ESP", "id": 1}]}, "actions": [{"dip": {"item_id": 1}}]})"},
};

auto AssumptionsOfApply(const char* json) {
  v1::ApplyRequest request;
  *request.mutable_scenario() = Parsed<v1::Scenario>(json);
  return Apply(request).value().assumptions();
}

TEST(Omissions, EachIsNamedInAReplyThatItBearsOn) {
  ASSERT_EQ(AllOmissions().size(), kTouching.size());
  for (const Omission& omission : AllOmissions()) {
    EXPECT_THAT(AssumptionsOfApply(kTouching.at(omission.name)),
                ::testing::Contains(omission.sentence));
  }
}

TEST(Omissions, NoneIsNamedWhereNoneBears) {
  for (
      const char* const json :
      {R"({"actions": [{"polymorph_self": {}}]})",
       R"({"piles": [{"items": [{"name": "unicorn horn"}]}], "actions": [{"zap_piles": {}}]})",
       R"({"shuffled_materials": [{"name": "ring of warning", "material": "wood"}], "hero": {"worn": [{"name": "ring of warning"}]}, "actions": [{"polymorph_self": {}}]})"}) {
    EXPECT_THAT(AssumptionsOfApply(json),
                ::testing::ElementsAre(::testing::StartsWith("Not given")))
        << json;
  }
}

TEST(Omissions, ReachTheAdvisersAndThePlanner) {
  const auto names_materials = ::testing::Contains(::testing::HasSubstr("shuffled_materials"));
  const std::string ring =
      R"json("inventory": "a - an uncursed ring of warning (on left hand)")json";
  EXPECT_THAT(
      Risk(Parsed<v1::RiskRequest>(R"({"source": "wand", )" + ring + "}")).value().assumptions(),
      names_materials);
  EXPECT_THAT(
      Forms(Parsed<v1::FormsRequest>(R"({"name": "vampire", )" + ring + "}")).value().assumptions(),
      names_materials);
  EXPECT_THAT(
      Plan(
          Parsed<v1::PlanRequest>(
              R"({"inventory": "a - an uncursed ring of warning", "charges": 1, "wants": ["ring of conflict"]})"))
          .value()
          .assumptions(),
      names_materials);
}

TEST(Omissions, AreWhatTheManualLists) {
  std::ifstream file("docs/limits.md");
  const std::string manual(std::istreambuf_iterator<char>(file), {});
  for (const Omission& omission : AllOmissions()) {
    EXPECT_THAT(manual, ::testing::HasSubstr("| " + std::string(omission.sentence) + " |"))
        << omission.name;
  }
}

}  // namespace
}  // namespace polyrules::api
