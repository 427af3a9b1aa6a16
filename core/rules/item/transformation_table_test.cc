#include <array>
#include <cmath>
#include <string>

#include "core/chance/enumerator.h"
#include "core/rules/item/transform.h"
#include "gmock/gmock.h"
#include "testing/scenarios.h"

namespace polyrules {
namespace {

// Percent of single, unread items that change, from magical to non-magical and the other way.
struct Row {
  ObjectClass object_class;
  std::array<std::array<std::string, 2>, 5> percent;
};

// The table of docs/rules/items.md.
const std::vector<Row>& Table() {
  static const std::vector<Row> rows = {
      {ObjectClass::kArmor,
       {{{"54.7", "0.60"},
         {"43.7", "1.40"},
         {"53.0", "0.69"},
         {"52.2", "0.74"},
         {"50.2", "0.86"}}}},
      {ObjectClass::kGem,
       {{{"91.8", "0.002"},
         {"91.8", "0.002"},
         {"94.1", "0.001"},
         {"89.9", "0.004"},
         {"89.9", "0.004"}}}},
      {ObjectClass::kPotion,
       {{{"2.06", "40.7"},
         {"1.70", "43.8"},
         {"1.70", "43.8"},
         {"1.59", "46.3"},
         {"1.64", "46.3"}}}},
      {ObjectClass::kScroll,
       {{{"0.002", "91.8"},
         {"0.002", "91.8"},
         {"0.002", "92.0"},
         {"0.002", "91.8"},
         {"0.03", "91.8"}}}},
      {ObjectClass::kSpellbook,
       {{{"0.02", "94.7"},
         {"0.02", "94.4"},
         {"0.02", "93.8"},
         {"0.17", "94.0"},
         {"0.12", "95.5"}}}},
      {ObjectClass::kTool,
       {{{"64.8", "0.32"},
         {"64.8", "0.32"},
         {"64.8", "0.32"},
         {"67.1", "0.23"},
         {"59.5", "0.47"}}}},
      {ObjectClass::kWand,
       {{{"0.14", "92.6"},
         {"0.14", "92.6"},
         {"0.12", "92.5"},
         {"0.11", "94.0"},
         {"0.06", "97.0"}}}},
  };
  return rows;
}

double PercentThatCrossOver(const std::string& game, ObjectClass object_class, bool magical) {
  World world = Given(R"({"ruleset": ")" + game + "\"}").start;
  const Ruleset& ruleset = *world.ruleset;
  const auto old = std::ranges::find_if(ruleset.objects, [&](const ObjectType& type) {
    return type.Is(object_class) && type.Is(Tag::kMagical) == magical && type.frequency > 0;
  });
  double percent = 0;
  Item item;
  const auto rule = [&](Dice& dice) {
    Play play(world, dice);
    item = world.NewItem(static_cast<ObjectId>(old - ruleset.objects.begin()));
    Transform(item, play);
  };
  EXPECT_TRUE(Enumerator({}, 100'000).Run(rule, [&](double probability) {
    percent += ruleset[item.type].Is(Tag::kMagical) != magical ? 100 * probability : 0;
  }));
  return percent;
}

TEST(TransformationTable, IsReproducedToItsLastDigit) {
  const std::map<std::string, int> columns = {{"nethack-3.6", 0}, {"nethack-3.4", 0},
                                              {"nethack-5.0", 1}, {"xnethack", 2},
                                              {"slashem", 3},     {"slashthem", 4}};
  for (const auto& [game, column] : columns) {
    for (const Row& row : Table()) {
      for (const bool magical : {true, false}) {
        const std::string& printed = row.percent[column][magical ? 0 : 1];
        const double last_digit = std::pow(0.1, printed.size() - printed.find('.') - 1);
        EXPECT_NEAR(PercentThatCrossOver(game, row.object_class, magical), std::stod(printed),
                    last_digit / 2)
            << game << " " << kObjectClassNames[Index(row.object_class)];
      }
    }
  }
}

}  // namespace

}  // namespace polyrules
