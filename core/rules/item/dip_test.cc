#include <string>
#include <tuple>

#include "testing/piles.h"
// What a new item keeps, which dipping shows with no shudder in the way; and dipping's own rules.

namespace polyrules {
namespace {

constexpr ItemId kDipped{99};
constexpr const char* kDip = R"({"dip": {"item_id": 99}})";

std::string Dipped(const std::string& name, const std::string& more = "") {
  return Stack(name, And(Field("id", static_cast<int>(kDipped)), more));
}

std::string ToDip(const std::string& name, const std::string& more = "") {
  return List("carried", Dipped(name, more));
}

// The odds of some number about the new item, given that it is a `result`. Numbers that are rolled
// are the highest possible.
Distribution OddsFor(std::string_view game, const std::string& hero, const std::string& result,
                     const std::function<int(const Item&)>& read) {
  Distribution odds;
  double total = 0;
  ForEachBranch(Given(Scene(game, hero, kDip)), {}, [&](const Trial& trial, double chance) {
    const auto item = std::ranges::find(trial.world.hero.pack, kDipped, &Item::id);
    if (!trial.Had<ItemTransformed>() || trial.Name(item->type) != result) return;
    odds[absl::StrCat(read(*item))] += chance;
    total += chance;
  });
  for (auto& [value, chance] : odds) chance /= total;
  return odds;
}

auto Always(int value) { return Are({{absl::StrCat(value), 1}}); }
auto TrueWith(double odds) { return Are({{"0", 1 - odds}, {"1", odds}}); }

// A game, the hero with what is dipped, a result, and a number that is certain for it.
using Rows = std::vector<std::tuple<std::string_view, std::string, std::string, int>>;

void ExpectCertain(const std::function<int(const Item&)>& read, const Rows& rows) {
  for (const auto& [game, hero, result, value] : rows)
    EXPECT_THAT(OddsFor(game, hero, result, read), Always(value)) << game << hero << result;
}

TEST(NewItem, KeepsItsClassAndBlessingAndIsNeverForbidden) {
  const Names forbidden = {"magic lamp",          "wand of wishing",        "wand of polymorph",
                           "potion of polymorph", "spellbook of polymorph", "wand of acquirement",
                           "scroll of wishing",   "scroll of acquirement"};
  for (const std::string_view game : RulesetNames()) {
    for (const char* name : {"unicorn horn", "wand of light", "potion of healing",
                             "scroll of light", "spellbook of light"}) {
      const auto strays = [&](const Trial& trial) {
        const Ruleset& ruleset = *trial.world.ruleset;
        const Item& item = trial.world.hero.pack[0];
        return !ruleset[item.type].Is(ruleset[trial.start.hero.pack[0].type].object_class) ||
               !item.IsBlessed() || std::ranges::count(forbidden, trial.Name(item.type)) > 0;
      };
      const std::string scene = Scene(game, ToDip(name, Field("buc", "blessed")), kDip);
      EXPECT_EQ(ChanceThat(scene, strays), 0) << scene;
      EXPECT_THAT(ChanceOf<ItemTransformed>(scene), About(0.95)) << scene;
    }
  }
}

TEST(NewItem, IsNeverAnArtifact) {
  ExpectCertain(&Item::IsArtifact,
                {{k36, ToDip("long sword", Field("artifact", "Excalibur")), "long sword", 0}});
}

TEST(NewItem, FusesWithOddsOfItsQuantityInAThousandOrIfItCannotStack) {
  const std::string arrows = ToDip("arrow", Field("quantity", 250));
  EXPECT_THAT(OddsFor(k36, arrows, "dart", &Item::quantity), Are({{"1", 0.25}, {"250", 0.75}}));
  ExpectCertain(&Item::quantity, {{k36, arrows, "long sword", 1},
                                  {k36, ToDip("arrow", Field("quantity", 1000)), "dart", 1}});
}

TEST(NewItem, KeepsEnchantmentUnlessItIsAWeaponTool) {
  const std::string plus_three = Field("enchantment", 3);
  ExpectCertain(&Item::enchantment, {{k36, ToDip("dagger", plus_three), "arrow", 3},
                                     {k36, ToDip("low boots", plus_three), "plate mail", 3},
                                     {k36, ToDip("pick-axe", plus_three), "pick-axe", 0}});
}

TEST(NewItem, KeepsTheErosionThatItsMaterialCanSuffer) {
  const std::string worn_out = R"("erosion": 2, "corrosion": 3, "erodeproof": true)";
  const std::string sword = ToDip("long sword", worn_out);
  const std::string mail = ToDip("plate mail", worn_out);
  const std::string tool = ToDip("tin opener", worn_out);
  const std::string scroll = ToDip("scroll of light", worn_out);
  const auto as_digits = [](const Item& item) {
    return 100 * item.erosion + 10 * item.corrosion + (item.erodeproof ? 1 : 0);
  };
  ExpectCertain(as_digits, {{k36, sword, "club", 231},
                            {k36, sword, "silver saber", 0},
                            {k36, mail, "bronze plate mail", 31},
                            {k36, mail, "crystal plate mail", 0},
                            {k50, mail, "crystal plate mail", 201},
                            {k36, tool, "pick-axe", 231},
                            {k36, tool, "skeleton key", 0},
                            {k34, tool, "skeleton key", 231},
                            {k34, tool, "wax candle", 231},
                            {k50, scroll, "scroll of identify", 0},
                            {kXNetHack, scroll, "scroll of identify", 231},
                            {kXNetHack, ToDip("potion of healing", Flag("erodeproof")),
                             "potion of speed", 1}});
}

TEST(NewItem, KeepsPoisonOrGainsItOneTimeInAHundred) {
  const auto poisoned = [](const Item& item) { return item.poisoned; };
  const std::string poisoned_arrow = ToDip("arrow", Flag("poisoned"));
  EXPECT_THAT(OddsFor(k36, ToDip("mace"), "dart", poisoned), TrueWith(0.01));
  ExpectCertain(poisoned, {{k36, poisoned_arrow, "dart", 1}, {k36, poisoned_arrow, "mace", 0}});
}

TEST(NewItem, IsLockedAfreshAndKeepsOrGainsATrap) {
  const auto locked = [](const Item& item) { return item.locked; };
  const auto trapped = [](const Item& item) { return item.trapped; };
  const std::string box = ToDip("large box", And(Flag("locked"), Flag("trapped")));
  EXPECT_THAT(OddsFor(k36, box, "chest", locked), TrueWith(0.8));
  EXPECT_THAT(OddsFor(k36, ToDip("sack"), "chest", trapped), TrueWith(0.1));
  ExpectCertain(trapped, {{k36, box, "chest", 1}, {k36, box, "sack", 0}});
}

TEST(NewItem, HasFreshFuel) {
  const std::string lamp = ToDip("oil lamp", Field("fuel", 7));
  ExpectCertain(&Item::fuel, {{k36, lamp, "brass lantern", 1499},
                              {k36, lamp, "tallow candle", 200},
                              {k36, lamp, "wax candle", 400},
                              {k36, lamp, "sack", 0},
                              {kXNetHack, lamp, "lantern", 1499},
                              {kSlashEm, lamp, "torch", 899}});
  // The fuller lamp stands in for a magic one.
  EXPECT_THAT(OddsFor(k36, lamp, "oil lamp", &Item::fuel),
              testing::ElementsAre(testing::Key("1499"), testing::Key("1500")));
}

TEST(NewItem, LosesGreaseButInThe50FamilyMayGainIt) {
  const auto greased = [](const Item& item) { return item.greased; };
  const std::string mace = ToDip("mace", Flag("greased"));
  ExpectCertain(greased, {{k36, mace, "dagger", 0}, {k50, mace, "silver saber", 0}});
  EXPECT_THAT(OddsFor(k50, mace, "dagger", greased), TrueWith(0.001));
}

TEST(NewItem, StaysPartlyEatenOnlyInTheSlashEmFamily) {
  const std::string ration = ToDip("food ration", Field("percent_eaten", 40));
  ExpectCertain(
      &Item::percent_eaten,
      {{k34, ration, "apple", 0}, {kSlashEm, ration, "apple", 40}, {kSlashEm, ration, "tin", 0}});
}

TEST(NewItem, HasTheMaterialThatTheShuffleGaveItsType) {
  const Trial trial =
      After(k36, ToDip("ring of hunger"), kDip,
            List("shuffled_materials", Stack("ring of adornment", Field("material", "iron"))));
  EXPECT_EQ(trial.Name(trial.world.hero.pack[0].type), "ring of adornment");
  EXPECT_EQ(trial.world.hero.pack[0].material, Material::kIron);
}

TEST(Dipping, UsesThePotionUnlessTheStackResistsAndNeverShudders) {
  const std::string scene =
      Scene(k36, ToDip("scroll of light", R"("buc": "cursed", "quantity": 5)"), kDip);
  EXPECT_THAT(ChanceOf<PotionUsedUp>(scene), About(0.95));
  EXPECT_EQ(ChanceOf<ItemShuddered>(scene), 0);
}

TEST(Dipping, LeavesGoldAlone) {
  const Trial trial = After(k36, ToDip("gold piece", Field("quantity", 2000)), kDip);
  EXPECT_TRUE(trial.WasRefused(Reason::kGold));
  EXPECT_TRUE(trial.world == trial.start);
}

TEST(Dipping, CannotReachWhatIsCoveredExceptInThe34Family) {
  const std::vector<std::tuple<std::string, std::string, bool>> rows = {
      {"leather armor", "elven cloak", true},  {"Hawaiian shirt", "leather armor", true},
      {"Hawaiian shirt", "elven cloak", true}, {"ring of hunger", "leather gloves", true},
      {"elven cloak", "leather armor", false}, {"amulet of ESP", "elven cloak", false}};
  for (const auto& [dipped, other, covered] : rows) {
    const std::string hero = List("worn", And(Dipped(dipped), Stack(other)));
    EXPECT_EQ(After(k36, hero, kDip).WasRefused(Reason::kCovered), covered) << hero;
    EXPECT_TRUE(After(k34, hero, kDip).Had<ItemTransformed>()) << hero;
  }
}

TEST(Dipping, LeavesMergedScalesAlone) {
  const std::string hero =
      And(As("red dragon"), List("worn", Dipped("red dragon scales", Flag("merged"))));
  EXPECT_TRUE(After(k36, hero, kDip).WasRefused(Reason::kCovered));
}

TEST(Dipping, LeavesAWornItemOnIfItFitsTheSlotButNotIn34) {
  const std::string boots = List("worn", Dipped("low boots"));
  ExpectCertain(&Item::IsEquipped, {{k36, boots, "high boots", 1},
                                    {k36, boots, "plate mail", 0},
                                    {k34, boots, "high boots", 0},
                                    {kSlashEm, boots, "high boots", 1}});
}

TEST(Dipping, LeavesAWieldedItemInHandByEachGamesRule) {
  const std::string pick = R"("wielded": )" + Dipped("pick-axe");
  const std::string dagger = R"("wielded": )" + Dipped("dagger");
  const std::string shielded = And(dagger, Wearing("small shield"));
  ExpectCertain(&Item::IsEquipped, {{k36, pick, "sack", 0},
                                    {k36, pick, "tin opener", 1},
                                    {k50, pick, "sack", 1},
                                    {k34, pick, "sack", 1},
                                    {k36, dagger, "two-handed sword", 1},
                                    {k36, shielded, "two-handed sword", 0},
                                    {k50, shielded, "two-handed sword", 0},
                                    {k34, shielded, "two-handed sword", 1}});
}

TEST(Dipping, EndsAWornItemsOldEffectAndBeginsItsNewOne) {
  const Trial unwarded = After(k36, List("worn", Dipped("ring of protection from shape changers")),
                               kDip, Creature("chameleon"));
  EXPECT_FALSE(unwarded.start.monsters[0].IsShifter());
  EXPECT_TRUE(unwarded.world.monsters[0].IsShifter());

  // The amulet of change is the first of SLASH'EM's.
  const Trial changed = After(kSlashEm, List("worn", Dipped("amulet of ESP")), kDip);
  EXPECT_EQ(changed.Read("hero.gender"), "female");
  EXPECT_TRUE(changed.world.hero.pack.empty());
}

TEST(Dipping, EmptiesAContainerAndInXNetHackOntoTheFloor) {
  const std::string hero = ToDip("sack", List("contents", And(Stack("apple"), Stack("rock"))));
  const Trial lost = After(k36, hero, kDip);
  EXPECT_EQ(lost.world.hero.pack[0].content_count, 0);
  EXPECT_EQ(NamesInPile(lost, 0), Names{});
  EXPECT_EQ(NamesInPile(After(kXNetHack, hero, kDip), 0), (Names{"rock", "apple"}));
}

}  // namespace
}  // namespace polyrules
