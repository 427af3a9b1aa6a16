#include "server/trainer/pack.h"

#include <algorithm>

#include "core/text/print_item.h"
#include "google/protobuf/util/message_differencer.h"

namespace polyrules::trainer {
namespace {

ObjectId TypeOf(const Ruleset& ruleset, const v1::Item& item) {
  return ruleset.object_names.Find(item.name()).value_or(ObjectId::kNone);
}

int64_t UnitsOf(const v1::Item& item) { return item.has_quantity() ? item.quantity() : 1; }

bool WouldMerge(const Ruleset& ruleset, v1::Item one, const v1::Item& other) {
  if (!ruleset[TypeOf(ruleset, one)].Is(Tag::kStackable)) return false;
  one.set_id(other.id());
  one.set_letter(other.letter());
  one.set_quantity(other.quantity());
  return google::protobuf::util::MessageDifferencer::Equivalent(one, other);
}

}  // namespace

std::string PrintItem(const Ruleset& ruleset, const v1::Item& item, int64_t units) {
  const ObjectId id = TypeOf(ruleset, item);
  const ObjectType& type = ruleset[id];
  ItemLine line{.type = id,
                .object_class = type.object_class,
                .species = ruleset.species_names.Find(item.species()).value_or(SpeciesId::kNone),
                .quantity = units,
                .buc = static_cast<Buc>(std::max(item.buc(), v1::BUC_UNCURSED) - 1),
                .hazy = !item.original().empty()};
  if (type.Is(Tag::kEnchantable)) line.enchantment = item.enchantment();
  if (item.has_charges() && type.Is(Tag::kCharged)) {
    line.charges = item.charges();
    line.recharged = item.recharged();
  }
  return PrintItemLine(ruleset, line);
}

std::string SymbolOf(const Ruleset& ruleset, const v1::Item& item) {
  return {kObjectClassSymbols[Index(ruleset[TypeOf(ruleset, item)].object_class)]};
}

std::vector<v1::DrillStack> ListPack(const Ruleset& ruleset, const v1::Hero& hero) {
  std::vector<v1::DrillStack> pack;
  const auto add = [&](const v1::Item& item) -> v1::DrillStack& {
    v1::DrillStack& stack = pack.emplace_back();
    stack.set_letter(item.letter());
    stack.set_description(PrintItem(ruleset, item, UnitsOf(item)));
    stack.set_units(UnitsOf(item));
    stack.set_object_class(
        std::string(kObjectClassNames[Index(ruleset[TypeOf(ruleset, item)].object_class)]));
    stack.set_symbol(SymbolOf(ruleset, item));
    return stack;
  };
  if (hero.has_wielded()) add(hero.wielded()).set_why_held("it is wielded");
  for (const v1::Item& item : hero.carried()) add(item);
  std::ranges::sort(pack, {}, [](const v1::DrillStack& stack) {
    return std::pair(kObjectClassSymbols.find(stack.symbol()), stack.letter());
  });
  return pack;
}

void PickUpAll(const Ruleset& ruleset, v1::Scenario& scenario) {
  auto& carried = *scenario.mutable_hero()->mutable_carried();
  for (const v1::Pile& pile : scenario.piles()) {
    for (const v1::Item& item : pile.items()) {
      const auto alike = std::ranges::find_if(
          carried, [&](const v1::Item& held) { return WouldMerge(ruleset, held, item); });
      if (alike == carried.end()) {
        *carried.Add() = item;
      } else {
        alike->set_quantity(UnitsOf(*alike) + UnitsOf(item));
      }
    }
  }
  scenario.clear_piles();

  std::string spare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  for (v1::Item& item : carried) {
    if (item.letter().empty() || std::erase(spare, item.letter()[0]) == 0) item.clear_letter();
  }
  uint32_t id = 0;
  for (v1::Item& item : carried) {
    item.set_id(++id);
    if (!item.letter().empty()) continue;
    item.set_letter(spare.substr(0, 1));
    spare.erase(0, 1);
  }
}

}  // namespace polyrules::trainer
