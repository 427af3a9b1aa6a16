#include "server/api/read/pack_lines.h"

#include "core/text/print_item.h"
#include "server/api/read/checker.h"

namespace polyrules::api {

ItemLine LineOf(const Ruleset& ruleset, const v1::Item& item) {
  ItemLine line;
  if (item.text().size() <= kLongestItemLine && !IsBlank(item.text()) &&
      ReadFramedItem(ruleset, Unframe(item.text()), line))
    line = {};
  if (const std::optional<ObjectId> type = ruleset.object_names.Find(item.name())) {
    line.type = *type;
    line.object_class = ruleset[*type].object_class;
  }
  if (item.has_quantity()) line.quantity = item.quantity();
  if (item.letter().size() == 1) line.letter = item.letter().front();
  if (item.hand() == v1::HAND_LEFT) line.hand = Hand::kLeft;
  if (item.hand() == v1::HAND_RIGHT) line.hand = Hand::kRight;
  return line;
}

bool MayBeSameType(const ItemLine& one, const ItemLine& other) {
  const auto types = [](const ItemLine& line) {
    return line.type != ObjectId::kNone ? std::vector{line.type} : line.candidates;
  };
  const std::vector<ObjectId> others = types(other);
  return std::ranges::any_of(types(one),
                             [&](ObjectId type) { return std::ranges::count(others, type) > 0; });
}

std::map<char, const v1::Item*> PackByLetter(const Ruleset& ruleset, const v1::Hero& hero) {
  std::map<char, const v1::Item*> pack;
  ForEachInPack(hero, [&](const v1::Item& item) {
    if (const char letter = LineOf(ruleset, item).letter; letter != 0) pack[letter] = &item;
  });
  return pack;
}

void TakeOffIf(const Ruleset& ruleset, v1::Hero& hero,
               absl::FunctionRef<bool(const ItemLine&)> test) {
  const auto take_off = [&](v1::Item& item, Slot hand) {
    ItemLine line = LineOf(ruleset, item);
    line.slot = hand != Slot::kNone ? hand : ruleset[line.AnyType()].slot;
    if (!test(line)) return false;
    line.slot = Slot::kNone;
    line.twoweapon = false;
    if (!IsBlank(item.text())) item.set_text(PrintItemLine(ruleset, line));
    item.clear_hand();
    *hero.add_carried() = item;
    return true;
  };
  EraseIf(*hero.mutable_worn(), [&](v1::Item& item) { return take_off(item, Slot::kNone); });
  if (hero.has_wielded() && take_off(*hero.mutable_wielded(), Slot::kWeapon)) hero.clear_wielded();
  if (hero.has_offhand() && take_off(*hero.mutable_offhand(), Slot::kOffhand)) ClearOffhand(hero);
}

}  // namespace polyrules::api
