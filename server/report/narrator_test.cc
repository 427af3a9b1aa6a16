#include "server/report/narrator.h"

#include <set>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "server/api/json/json.h"
#include "server/api/json/names.h"
#include "server/report/describe.h"
#include "server/report/phrases.h"
#include "server/report/replies.h"

namespace polyrules::report {
namespace {

template <typename Message>
Message From(std::string_view json) {
  Message message;
  EXPECT_EQ(api::ReadJson(json, message), absl::OkStatus());
  return message;
}

TEST(Narrator, HasASentenceOfItsOwnForEveryKindOfEvent) {
  Narrator narrator({});
  std::set<std::string> sentences = {narrator.Tell({})};
  const auto& kinds = *v1::Event::descriptor()->FindOneofByName("kind");
  for (int i = 0; i < kinds.field_count(); ++i) {
    v1::Event event;
    v1::Event::GetReflection()->MutableMessage(&event, kinds.field(i));
    EXPECT_TRUE(sentences.insert(narrator.Tell(event)).second) << kinds.field(i)->name();
  }
}

template <typename Enum>
void ExpectPhrases() {
  const auto& type = *google::protobuf::GetEnumDescriptor<Enum>();
  for (int i = 1; i < type.value_count(); ++i) {
    const auto value = static_cast<Enum>(type.value(i)->number());
    EXPECT_NE(Phrase(value), api::ShortName(value));
  }
}

TEST(Phrase, CoversEveryReasonVerdictAndBlow) {
  ExpectPhrases<v1::Reason>();
  ExpectPhrases<v1::Verdict>();
  ExpectPhrases<v1::Blow>();
}

TEST(Narrator, FollowsAMonsterThroughItsForms) {
  Narrator narrator(From<v1::Scenario>(R"({"monster": {"species": " Jackal"}})"));
  EXPECT_EQ(narrator.Tell(From<v1::Event>(R"({"monster_transformed": {"cause": "polymorph",
                "body": {"species": "owlbear", "level": 5, "hp": 9, "max_hp": 20}}})")),
            "The jackal turned into an owlbear (level 5, 9/20 HP).");
  EXPECT_EQ(narrator.Tell(From<v1::Event>(R"({"item_moved": {"monster": 0, "fate": "destroyed",
                "item": {"id": 2, "name": "elven cloak", "quantity": 1}, "cause": "form"}})")),
            "The owlbear destroyed the elven cloak #2, with the change of form.");
}

TEST(Narrator, GivesEachMonsterItsArticle) {
  const auto told = [](const std::string& typed, const std::string& becomes) {
    auto start = From<v1::Scenario>(R"({"ruleset": "nethack-3.6"})");
    start.mutable_monster()->set_species(typed);
    auto event = From<v1::Event>(R"({"monster_transformed": {"cause": "polymorph",
        "body": {"level": 5, "hp": 9, "max_hp": 20}}})");
    event.mutable_monster_transformed()->mutable_body()->set_species(becomes);
    return Narrator(start).Tell(event);
  };
  EXPECT_EQ(told("medusa", "Green-elf"), "Medusa turned into a Green-elf (level 5, 9/20 HP).");
  EXPECT_EQ(told("oracle", "Death"), "The Oracle turned into Death (level 5, 9/20 HP).");
  EXPECT_EQ(told("grey-elf", "jackal"), "The Grey-elf turned into a jackal (level 5, 9/20 HP).");
  EXPECT_EQ(told("grey ooze", "Oracle"),
            "The gray ooze turned into the Oracle (level 5, 9/20 HP).");
}

TEST(Narrator, ShowsStrengthAsTheGameDoes) {
  for (const auto& [value, shown] :
       {std::pair{18, "18"}, {19, "18/01"}, {118, "18/**"}, {125, "25"}}) {
    auto event = From<v1::Event>(R"({"stat_changed": {"stat": "str", "amount": 1}})");
    event.mutable_stat_changed()->set_value(value);
    EXPECT_EQ(Narrator({}).Tell(event),
              std::string("The hero's strength rose by 1 to ") + shown + ".");
  }
}

TEST(Describe, NamesItemsInPlainEnglish) {
  EXPECT_EQ(Describe(From<v1::Item>(R"({"name": "unicorn horn"})")), "a unicorn horn");
  EXPECT_EQ(Describe(From<v1::Item>(R"({"name": "speed boots"})")), "a pair of speed boots");
  EXPECT_EQ(Counted(3, "sheaf of straw"), "3 sheaves of straw");
  EXPECT_EQ(Counted(1, "uranium imp"), "a uranium imp");
  EXPECT_EQ(Counted(1, "Uruk-hai"), "an Uruk-hai");
  EXPECT_EQ(Counted(1, "red dragon scales"), "a set of red dragon scales");
  EXPECT_EQ(Describe(From<v1::Item>(R"({"name": "arrow", "quantity": 6, "buc": "cursed",
                "enchantment": 2, "poisoned": true, "material": "silver", "erosion": 1})")),
            "6 cursed +2 arrows (erosion 1, poisoned, material silver)");
}

TEST(Story, SumsUpASpellOfRecovery) {
  const auto request = From<v1::ApplyRequest>(R"({"scenario": {"actions": [{"wait": {}}]}})");
  const auto response = From<v1::ApplyResponse>(R"({"events": [
      {"turn": 2, "stat_changed": {"stat": "hp", "amount": 1, "value": 5, "cause": "healing"}},
      {"turn": 3, "stat_changed": {"stat": "energy", "amount": 2, "value": 2, "cause": "time"}},
      {"turn": 4, "stat_changed": {"stat": "hp", "amount": 3, "value": 8, "cause": "healing"}},
      {"turn": 4, "stat_changed": {"stat": "hp before damage", "amount": 4, "value": 8}},
      {"turn": 4, "stat_changed": {"stat": "hp", "amount": -1, "value": 7}},
      {"turn": 5, "stat_changed": {"stat": "hp", "amount": 1, "value": 8, "cause": "healing"}},
      {"turn": 5, "stat_changed": {"stat": "form turns", "value": 9, "cause": "time"}}]})");
  EXPECT_THAT(ToText(LayOut(response, &request)), testing::HasSubstr(R"(
  Turn 3: The hero's energy rose by 2 to 2, with time.
  Turn 4: The hero's HP rose by 4 to 8, through healing.
  The hero's HP fell by 1 to 7.
  Turn 5: The hero's HP rose by 1 to 8, through healing.
  The form has 9 turns left.
)"));
}

TEST(Story, TellsEachActionAndTheEndState) {
  const auto request = From<v1::ApplyRequest>(R"({"trial": 3, "scenario": {"actions": [
      {"zap_piles": {"source": "spell"}}, {"use_horn": {}}, {"wait": {"turns": 9}}, {"pray": {}}]}})");
  const auto response = From<v1::ApplyResponse>(R"({
      "provenance": {"game_version": "Game 1", "seed": 5},
      "events": [
        {"turn": 1, "pile_hit": {"distance": 1}},
        {"turn": 1, "item_shuddered": {"item": {"id": 1, "name": "ruby", "quantity": 3},
                                       "units_lost": 2}},
        {"turn": 6, "action": 2, "hero_died": {"cause": "stoning"}}],
      "end_state": {
        "hero": {"dead": true, "level": 2, "gender": "male", "race": "elf", "role": "ranger",
                 "max_hp": 8, "energy": 1, "max_energy": 4},
        "piles": [{"distance": 1, "items": [
          {"id": 2, "name": "sack", "contents": [{"id": 3, "name": "apple"}]}]}]}})");
  EXPECT_EQ(ToText(LayOut(response, &request)), R"(Game 1, seed 5, trial 3

Action 1: zap piles (source spell)
  It hit the pile at distance 1.
    3 rubies #1 shuddered and lost 2 units.

Action 2: use horn
  Nothing happened.

Action 3: wait (turns 9)
  Turn 6: The hero died, through stoning.

Action 4: pray
  Skipped: the hero is dead.

End state
  Hero: dead, level 2 male elf ranger, 0/8 HP, 1/4 energy
  Pile at distance 1: 1 stack
    #2 a sack
      #3 an apple
)");
}

}  // namespace
}  // namespace polyrules::report
