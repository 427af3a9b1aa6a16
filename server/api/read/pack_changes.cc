#include "server/api/read/pack_changes.h"

#include <algorithm>
#include <tuple>

#include "core/text/print_item.h"
#include "core/text/screen/containers.h"
#include "server/api/read/checker.h"
#include "server/api/read/pack_lines.h"

namespace polyrules::api {
namespace {

using Kind = PackMessage::Kind;

// No screen has room for more, and each takes a pass over the pack.
constexpr size_t kMostMessagesFollowed = 24;

// 0 if they can't be one stack. A message may know more of it than the pack did.
int Likeness(const ItemLine& listed, const ItemLine& said) {
  const auto agree = [](const auto& one, const auto& other) {
    return !one || !other || one == other;
  };
  if (!MayBeSameType(listed, said) || !agree(listed.buc, said.buc) ||
      !agree(listed.enchantment, said.enchantment))
    return 0;
  const auto names = [](const ItemLine& line) {
    return std::tie(line.type, line.appearance, line.called, line.species, line.artifact);
  };
  if (names(listed) != names(said))
    return listed.type == ObjectId::kNone && said.appearance.empty() ? 1 : 0;
  const auto details = [](const ItemLine& line) {
    return std::tie(line.buc, line.enchantment, line.charges, line.named, line.erosion);
  };
  return 2 + (details(listed) == details(said) ? 2 : 0) +
         (listed.quantity == said.quantity ? 1 : 0);
}

class PackChanger {
 public:
  PackChanger(const Ruleset& ruleset, v1::Hero& hero) : ruleset_(ruleset), hero_(hero) {}

  // Returns whether it could.
  bool Follow(const PackMessage& message) {
    switch (message.kind) {
      case Kind::kPutOn: return PutOn(message.item);
      case Kind::kTakenOff: return TakeOff(message.item);
      case Kind::kGone: return Remove(message.item);
      case Kind::kStowed: return Stow(message.item, message.container);
      case Kind::kRelettered: return Reletter(message.item);
      case Kind::kUnclear: break;
    }
    return false;
  }

 private:
  // The stack most like the line; of equals, one that isn't in use. Null if there is none, or if
  // the line could be of two different looks.
  v1::Item* Find(const ItemLine& said) {
    v1::Item* best = nullptr;
    int most = 0;
    int loose_matches = 0;
    ChangeEachInPack(hero_, [&](v1::Item& item) {
      const int likeness = Likeness(LineOf(ruleset_, item), said);
      loose_matches += likeness == 1 ? 1 : 0;
      if (likeness >= std::max(most, 1)) std::tie(best, most) = std::pair(&item, likeness);
    });
    return most == 1 && loose_matches > 1 ? nullptr : best;
  }

  void Erase(const v1::Item* stack) {
    EraseFromPack(hero_, [&](const v1::Item& item) { return &item == stack; });
  }

  bool PutOn(ItemLine said) {
    const v1::Item* const found = Find(said);
    said.slot = ruleset_[said.AnyType()].slot;
    if (found == nullptr || said.slot == Slot::kNone || said.slot == Slot::kRing) return false;
    said.letter = LineOf(ruleset_, *found).letter;
    Erase(found);
    TakeOffIf(ruleset_, hero_, [&](const ItemLine& worn) { return worn.slot == said.slot; });
    hero_.add_worn()->set_text(PrintItemLine(ruleset_, said));
    return true;
  }

  bool TakeOff(const ItemLine& said) {
    const bool names_item = said.object_class.has_value();
    const Slot slot = names_item ? ruleset_[said.AnyType()].slot : said.slot;
    bool is_off = false;
    TakeOffIf(ruleset_, hero_, [&](const ItemLine& worn) {
      const bool is_other_ring =
          slot == Slot::kRing &&
          (said.hand != Hand::kNone && worn.hand != Hand::kNone ? said.hand != worn.hand
                                                                : Likeness(worn, said) == 0);
      return worn.slot == slot && !is_other_ring && !std::exchange(is_off, true);
    });
    return is_off || !names_item || Find(said) != nullptr;
  }

  bool Remove(const ItemLine& said) {
    v1::Item* const found = Find(said);
    if (found == nullptr) return false;
    ItemLine rest = LineOf(ruleset_, *found);
    rest.quantity -= said.quantity;
    if (rest.quantity <= 0) {
      Erase(found);
    } else if (found->has_quantity()) {
      found->set_quantity(rest.quantity);
    } else {
      found->set_text(PrintItemLine(ruleset_, rest));
    }
    return true;
  }

  bool Stow(const ItemLine& said, const ItemLine& container) {
    if (!Remove(said)) return false;
    const auto is_named = [&](const v1::Item& item) {
      return ContainerKey(LineOf(ruleset_, item)) == ContainerKey(container);
    };
    if (std::ranges::count_if(hero_.carried(), is_named) != 1) return true;
    v1::Item& bag = *std::ranges::find_if(*hero_.mutable_carried(), is_named);
    ItemLine line = LineOf(ruleset_, bag);
    // One item more would pass for all that an unseen bag holds.
    if (bag.contents().empty() && !line.empty) return true;
    bag.add_contents()->set_text(PrintItemLine(ruleset_, said));
    line.empty = false;
    line.contents = 0;
    if (!IsBlank(bag.text())) bag.set_text(PrintItemLine(ruleset_, line));
    return true;
  }

  bool Reletter(const ItemLine& said) {
    const v1::Item* const moved = Find(said);
    if (moved == nullptr) return false;
    const char old_letter = LineOf(ruleset_, *moved).letter;
    ChangeEachInPack(hero_, [&](v1::Item& item) {
      ItemLine line = LineOf(ruleset_, item);
      if (&item != moved && line.letter != said.letter) return;
      line.letter = &item == moved ? said.letter : old_letter;
      item.set_letter(line.letter == 0 ? "" : std::string(1, line.letter));
      if (!IsBlank(item.text())) item.set_text(PrintItemLine(ruleset_, line));
    });
    return true;
  }

  const Ruleset& ruleset_;
  v1::Hero& hero_;
};

}  // namespace

void FollowPackMessages(const Screen& screen, v1::Hero& hero, Notes& notes) {
  PackChanger changer(*screen.ruleset, hero);
  for (size_t i = 0; i < screen.pack_messages.size() && i <= kMostMessagesFollowed; ++i) {
    const PackMessage& message = screen.pack_messages[i];
    if (i < kMostMessagesFollowed && changer.Follow(message)) continue;
    notes.assumptions.push_back(absl::StrFormat(
        "Line %d tells of a change to the pack that can't be followed; show the inventory.",
        message.line));
  }
}

}  // namespace polyrules::api
