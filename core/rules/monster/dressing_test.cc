// Dressing and revival, where no observed case isolates the rule.

#include <string>

#include "testing/heroes.h"

namespace polyrules {
namespace {

// What a statue of the species wears once it is revived.
std::string RevivedIn(std::string_view game, const std::string& species,
                      const std::string& carried) {
  const Trial trial = After(game, "", R"({"stone_to_flesh": {}})",
                            R"("monster": {"condition": "statue", "species": ")" + species +
                                R"(", "carried": [)" + carried + "]}");
  std::string worn;
  for (const Item& item : trial.world.monster_items) {
    if (item.IsEquipped()) worn = And(worn, trial.Name(item.type));
  }
  return worn;
}

TEST(Dressing, TiesGoToTheLastCarriedIn34AndSlashThem) {
  const std::string helms = R"({"name": "orcish helm"}, {"name": "dented pot"})";
  for (const auto game : {k34, kSlashThem})
    EXPECT_EQ(RevivedIn(game, "hill orc", helms), "dented pot");
  for (const auto game : {k36, k50}) EXPECT_EQ(RevivedIn(game, "hill orc", helms), "orcish helm");
}

TEST(Dressing, OfTheMindlessOnlyMummiesAndSkeletonsDoIt) {
  EXPECT_EQ(RevivedIn(k36, "human mummy", R"({"name": "low boots"})"), "low boots");
  EXPECT_EQ(RevivedIn(k36, "human zombie", R"({"name": "low boots"})"), "");
}

TEST(Dressing, GuardingComesLastAndHidesEspInXNetHack) {
  const std::string guarding = R"({"name": "amulet of guarding"})";
  EXPECT_EQ(RevivedIn(k50, "hill orc", And(guarding, R"({"name": "amulet of life saving"})")),
            "amulet of life saving");
  EXPECT_EQ(RevivedIn(kXNetHack, "hill orc", And(guarding, R"({"name": "amulet of ESP"})")),
            "amulet of guarding");
  EXPECT_EQ(RevivedIn(kXNetHack, "hill orc", And(R"({"name": "amulet of ESP"})", guarding)),
            "amulet of ESP");
}

TEST(Statues, AHistoricOneCostsAnArcheologist) {
  const std::string medusa = R"("monster": {"condition": "statue", "species": "Medusa"})";
  EXPECT_EQ(After(k36, R"("role": "archeologist")", R"({"stone_to_flesh": {}})", medusa)
                .Read("hero.alignment_record"),
            "9");
  EXPECT_EQ(After(kSlashThem, R"("role": "archeologist")", R"({"stone_to_flesh": {}})", medusa)
                .world.hero.sins,
            1);
}

}  // namespace
}  // namespace polyrules
