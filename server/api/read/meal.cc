#include "server/api/read/meal.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_format.h"
#include "core/analysis/situation.h"
#include "core/error_details.h"
#include "server/api/read/checker.h"
#include "server/api/read/scenario.h"

namespace polyrules::api {
namespace {

std::vector<Possibility> PossibilitiesOf(uint32_t index, const Scenario& scenario) {
  const Item& item = scenario.start.hero.pack[index];
  const auto [unknown, stack] = scenario.unknowns.Find(item, scenario.start);
  if (unknown == nullptr) return {{item}};
  return unknown->PossibilitiesOf(*stack);
}

// How many of a class's looks are of each material, less those that are known to be other types'.
std::map<Material, int> FreeLooks(ObjectClass object_class, const World& world) {
  std::map<Material, int> looks;
  for (const ObjectType& type : world.ruleset->objects) {
    if (type.Is(object_class) && !type.shuffle_group.empty()) ++looks[type.material];
  }
  for (const auto& [type, material] : world.shuffled_materials) {
    if ((*world.ruleset)[type].Is(object_class)) --looks[material];
  }
  std::erase_if(looks, [](const auto& entry) { return entry.second <= 0; });
  return looks;
}

std::vector<Possibility> InEveryMaterial(const std::vector<Possibility>& meal, const World& world) {
  const std::map<Material, int> looks =
      FreeLooks((*world.ruleset)[meal[0].item.type].object_class, world);
  double total = 0;
  for (const auto& [material, count] : looks) total += count;
  std::vector<Possibility> all;
  for (Possibility possibility : meal) {
    if (looks.empty() || !Survey({world}).HasUnshuffledLook(possibility.item)) {
      all.push_back(possibility);
      continue;
    }
    for (const auto& [material, count] : looks) {
      possibility.item.material = material;
      all.push_back({possibility.item, possibility.chance * count / total});
    }
  }
  return all;
}

std::vector<Possibility> Supposed(uint32_t index, const Scenario& scenario, const Origin& origin,
                                  Notes& notes) {
  const Ruleset& ruleset = *scenario.start.ruleset;
  std::vector<Possibility> meal = PossibilitiesOf(index, scenario);
  const Item& first = meal[0].item;
  if (meal.size() > 1)
    notes.assumptions.push_back(absl::StrFormat(
        "The meal is one of %d types, and its odds are over them all.", meal.size()));
  const bool hides_enchantment = !IsBlank(origin.message->text()) && !origin.said.enchantment;
  for (Possibility& possibility : meal) {
    const ObjectType& type = ruleset[possibility.item.type];
    if (hides_enchantment && type.Is(ObjectClass::kRing) && type.Is(Tag::kEnchantable))
      possibility.item.enchantment = 1;
  }
  if (hides_enchantment && first.enchantment != 0 && meal.size() == 1)
    notes.assumptions.emplace_back("The meal's enchantment is +1.");

  const bool shows_look = !origin.said.appearance.empty() || !IsBlank(origin.message->appearance());
  if (shows_look) return meal;
  std::vector<Possibility> all = InEveryMaterial(meal, scenario.start);
  if (all.size() > meal.size()) {
    notes.assumptions.emplace_back(
        "The meal may be of any material, as each game shuffles the looks. To settle who can eat "
        "yours, give its look instead, as in \"iron ring\", or paste the discoveries.");
  }
  return all;
}

}  // namespace

absl::StatusOr<std::vector<Possibility>> ReadMeal(const std::string& text, AdviceInput& input,
                                                  const Limits& limits) {
  const std::string words = Tidied(text);
  const std::vector<Item>& pack = input.scenario.start.hero.pack;
  if (words.size() == 1) {
    const auto item = std::ranges::find_if(
        pack, [&](const Item& one) { return input.OriginOf(one).Letter() == words; });
    if (item == pack.end())
      return InvalidField("eat",
                          absl::StrFormat("nothing in the pack has the letter %s", Quote(words)));
    return Supposed(item - pack.begin(), input.scenario, input.OriginOf(*item), input.notes);
  }

  // It is read apart from the pack, which it must neither weigh on nor identify.
  const v1::Scenario& known = *input.message;
  v1::Scenario alone;
  alone.set_ruleset(known.ruleset());
  *alone.mutable_shuffled_materials() = known.shuffled_materials();
  *alone.mutable_discoveries() = known.discoveries();
  *alone.mutable_identified() = known.identified();
  alone.mutable_hero()->add_carried()->set_text(words);
  Notes notes{.origins = ByStack<Origin>()};
  const absl::StatusOr<Scenario> read = ReadScenario(alone, limits, {}, notes);
  if (!read.ok()) {
    return RenameFields(read.status(),
                        {{"hero.carried[0].text", "eat"}, {"hero.carried[0]", "eat"}});
  }
  std::vector<Possibility> meal =
      Supposed(0, *read, *notes.origins->Of(read->start.hero.pack[0].id), input.notes);
  for (Possibility& possibility : meal) possibility.item.id = ItemId::kNone;
  return meal;
}

}  // namespace polyrules::api
