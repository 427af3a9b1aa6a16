#include <map>
#include <set>
#include <string>

#include "core/catalog/names.h"
#include "core/catalog/ruleset.h"
#include "gmock/gmock.h"

namespace polyrules {
namespace {

TEST(Catalog, EveryNameInTheLoreBelongsToSomeGame) {
  std::set<std::string_view> unknown;
  for (const std::string_view game : RulesetNames()) {
    unknown.insert(FindRuleset(game)->skipped_lore.begin(), FindRuleset(game)->skipped_lore.end());
  }
  for (const std::string_view game : RulesetNames()) {
    const Ruleset& ruleset = *FindRuleset(game);
    std::erase_if(unknown, [&](std::string_view name) {
      return ruleset.object_names.Find(std::string(name)) ||
             ruleset.artifact_names.Find(std::string(name)) ||
             ruleset.species_names.Find(std::string(name));
    });
  }
  EXPECT_THAT(unknown, ::testing::IsEmpty());
}

TEST(Catalog, HasEachGamesNumberOfRandomForms) {
  const std::map<std::string, size_t> forms = {{"nethack-3.6", 273}, {"nethack-3.4", 273},
                                               {"nethack-5.0", 278}, {"xnethack", 281},
                                               {"slashem", 438},     {"slashthem", 553}};
  for (const auto& [game, count] : forms) {
    EXPECT_EQ(FindRuleset(game)->lotteries.hero_forms.tickets().size(), count) << game;
  }
}

TEST(Catalog, GivesEveryChargedToolThatCanBeDrawnItsCharges) {
  for (const std::string_view game : RulesetNames()) {
    for (const ObjectType& type : FindRuleset(game)->objects) {
      EXPECT_EQ(type.fresh_charges.low > 0,
                type.Is(ObjectClass::kTool) && type.Is(Tag::kCharged) && type.frequency > 0)
          << game << " " << type.name;
    }
  }
}

TEST(Catalog, ValuableGemsWeighTheSameAtEveryDepth) {
  const Ruleset& ruleset = *FindRuleset(" NetHack-3.6 ");
  for (const TypeLottery& gems : ruleset.lotteries.gems)
    EXPECT_EQ(gems.generated.tickets().size(), 1000);
}

TEST(Names, AreComparedAsPeopleTypeThem) {
  EXPECT_EQ(Fold("\t Hacker\u2019s\u00a0  FOOD\r\n"), "hacker's food");
}

TEST(Names, AreQuotedAsHarmlessText) {
  EXPECT_EQ(Quote("a\x1b[0m\n\xff"), R"("a\x1b[0m\n\xff")");
  EXPECT_EQ(Quote("\u2502 d\u00e4rts"), "\"\u2502 d\u00e4rts\"");
  EXPECT_EQ(Quote("\xe2\x80\xae"
                  "darts\xe2\x80\xac\u0085"),
            R"("\u202edarts\u202c\u0085")");
  EXPECT_EQ(Quote(std::string(79, 'a') + "\u00e4b"), '"' + std::string(79, 'a') + "\u00e4...\"");
}

TEST(Names, SuggestOnlyWhatIsNear) {
  const auto names = FindRuleset("nethack-3.6")->object_names.names();
  EXPECT_EQ(DidYouMean("unicorn hron", names), R"(; did you mean "unicorn horn"?)");
  EXPECT_THAT(DidYouMean("Identify", names), ::testing::HasSubstr("scroll of identify"));
  EXPECT_EQ(DidYouMean("qqqqqqqqq", names), "");
}

}  // namespace

}  // namespace polyrules
