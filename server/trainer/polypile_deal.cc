#include "server/trainer/polypile_deal.h"

#include <array>
#include <string>
#include <vector>

#include "server/api/write/why_not.h"
#include "server/trainer/drill.h"
#include "server/trainer/pack.h"

namespace polyrules::trainer {
namespace {

// Of the first class's wants, and then of the second's.
constexpr std::array<std::array<double, 2>, 2> kWantValues = {{{10, 6}, {8, 4}}};
constexpr double kGolemPrice = 5;
// Where changes are temporary.
constexpr int kPotionsOfRestoreAbility = 3;

// The types of one class, by what a polypiler makes of them.
struct Types {
  Types(const Ruleset& ruleset, ObjectClass object_class) {
    for (size_t i = 1; i < ruleset.objects.size(); ++i) {
      const ObjectType& type = ruleset.objects[i];
      const auto id = static_cast<ObjectId>(i);
      const bool is_special = type.Is(Tag::kImmune) || type.Is(Tag::kNeverChanges) ||
                              type.Is(Tag::kHasSpecies) || type.Is(Tag::kContainer) ||
                              type.Is(Tag::kForbidden) ||
                              id == ruleset.known_objects.potion_of_water;
      if (!type.Is(object_class) || type.frequency == 0) continue;
      if (type.treasure == Treasure::kNone || type.treasure == Treasure::kStaple) {
        if (!is_special) (type.Is(Tag::kMagical) ? magical : mundane).push_back(&type);
      } else if (api::WhyNeverMade({.type = id}, ruleset).empty()) {
        treasures.push_back(&type);
      }
    }
  }

  std::vector<const ObjectType*> treasures;
  std::vector<const ObjectType*> magical;
  std::vector<const ObjectType*> mundane;
};

void AddStack(const ObjectType& type, int most_units, Dice& dice, v1::Pile& pile) {
  constexpr std::array kBlessings = {v1::BUC_UNCURSED, v1::BUC_UNCURSED, v1::BUC_UNCURSED,
                                     v1::BUC_BLESSED,  v1::BUC_BLESSED,  v1::BUC_CURSED};
  v1::Item& item = *pile.add_items();
  item.set_name(std::string(type.name));
  item.set_buc(kBlessings[dice.Between(0, kBlessings.size() - 1)]);
  item.set_quantity(type.Is(Tag::kStackable) ? dice.Between(1, most_units) : 1);
  if (type.Is(Tag::kCharged)) item.set_charges(dice.Between(0, 8));
}

void AddClass(const Ruleset& ruleset, ObjectClass object_class, std::span<const double> values,
              Dice& dice, v1::PlanRequest& request) {
  Types types(ruleset, object_class);
  for (const double value : values) {
    if (types.treasures.empty()) break;
    v1::Want& want = *request.add_wants();
    want.set_text(std::string(TakeOne(types.treasures, dice)->name));
    want.set_value(value);
  }
  v1::Pile& pile = *request.mutable_scenario()->mutable_piles(0);
  const bool stacks = object_class == ObjectClass::kScroll || object_class == ObjectClass::kPotion;
  for (int left = stacks ? dice.Between(2, 3) : dice.Between(4, 6);
       left > 0 && !types.magical.empty(); --left)
    AddStack(*TakeOne(types.magical, dice), 5, dice, pile);
  if (!types.mundane.empty()) AddStack(*TakeOne(types.mundane, dice), 3, dice, pile);
  if (!types.treasures.empty() && dice.Happens({1, 2}))
    AddStack(*TakeOne(types.treasures, dice), 1, dice, pile);
}

}  // namespace

v1::PlanRequest RandomPolypile(const Ruleset& ruleset, Dice& dice) {
  using enum ObjectClass;
  v1::PlanRequest request;
  request.set_charges(dice.Between(3, 5));
  request.set_identify("all");
  request.set_potions(0);
  request.set_golem_price(kGolemPrice);
  if (ruleset.items.changes_are_temporary) request.set_restore_ability(kPotionsOfRestoreAbility);

  v1::Scenario& scenario = *request.mutable_scenario();
  scenario.set_ruleset(std::string(ruleset.name));
  scenario.set_depth(10);
  scenario.mutable_hero()->mutable_luck_range()->set_min(0);
  scenario.mutable_hero()->mutable_luck_range()->set_max(0);
  v1::Item& wand = *scenario.mutable_hero()->add_carried();
  wand.set_name("wand of polymorph");
  wand.set_quantity(1);
  wand.set_letter(kWandLetter);
  wand.set_charges(static_cast<int>(request.charges()));

  scenario.add_piles();
  std::vector<ObjectClass> classes = {kArmor, kRing, kAmulet, kTool, kPotion, kScroll, kWand};
  for (const auto& values : kWantValues)
    AddClass(ruleset, TakeOne(classes, dice), values, dice, request);
  PickUpAll(ruleset, scenario);
  return request;
}

}  // namespace polyrules::trainer
