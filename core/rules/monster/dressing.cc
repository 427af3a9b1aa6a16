#include "core/rules/monster/dressing.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/monster/belongings.h"
#include "core/rules/monster/choice.h"

namespace polyrules {
namespace {

class Dresser {
 public:
  Dresser(MonsterIndex index, bool from_scratch, Play& play)
      : index_(index),
        from_scratch_(from_scratch),
        play_(play),
        ruleset_(play.ruleset),
        rules_(play.ruleset.monsters.dressing),
        monster_(play.world.monsters[index]),
        form_(play.ruleset[monster_.species]) {}

  void Dress() {
    using enum Slot;
    for (const Slot slot : {kAmulet, kShirt, kCloak, kHelmet, kShield, kGloves, kBoots, kSuit}) {
      if (monster_.busy_turns > 0) return;
      Item* const old = Worn(slot);
      if (old != nullptr && !from_scratch_ && (old->IsCursed() || slot == kAmulet)) continue;
      Item* const best =
          BestFor(slot, old != nullptr && (!from_scratch_ || Accepts(*old)) ? old : nullptr);
      if (best != old) Swap(slot, old, best);
    }
  }

  bool Accepts(const Item& item) const {
    if (!Dresses() || Shuns(item.material)) return false;
    Item worn = item;
    worn.slot = ruleset_[item.type].slot;
    const bool fits = ArmorFate(ruleset_, form_, worn) == Fate::kWorn;
    const bool lacks_head = rules_.needs_head && form_.Is(Trait::kNoHead);
    const bool has_suit = !from_scratch_ && Worn(Slot::kSuit) != nullptr;
    switch (worn.slot) {
      case Slot::kAmulet: return ruleset_[item.type].Is(Tag::kWornByMonsters);
      case Slot::kShirt: return rules_.shirt_goes_under_suit ? fits || has_suit : fits && !has_suit;
      case Slot::kCloak:
        if (form_.size == Size::kSmall && rules_.small_forms_take_cloaks) return true;
        return fits && (form_.size <= Size::kMedium || rules_.large_forms_take_cloaks ||
                        item.type == ruleset_.known_objects.mummy_wrapping);
      case Slot::kHelmet: return fits && !lacks_head;
      case Slot::kShield: {
        const Item* const weapon = Worn(Slot::kWeapon);
        return weapon == nullptr || !ruleset_[weapon->type].Is(Tag::kTwoHanded);
      }
      case Slot::kSuit:
        return !lacks_head && (fits || (monster_.species == ruleset_.known_species.hobbit &&
                                        ruleset_[item.type].Is(Tag::kFitsHobbits)));
      default: return fits;
    }
  }

 private:
  Item* Worn(Slot slot) const { return WornBy(index_, slot, play_.world); }

  bool Dresses() const {
    const bool by_habit =
        form_.symbol == kMummyClass || monster_.species == ruleset_.known_species.skeleton;
    return !form_.IsHandless() && !form_.Is(Trait::kAnimal) &&
           (!form_.Is(Trait::kMindless) || (from_scratch_ && by_habit));
  }

  bool Shuns(Material material) const {
    return rules_.shuns_hated_metals &&
           (IsHatedBy(form_, material) ||
            (material == Material::kSilver && IsVampireShifter(ruleset_, monster_)));
  }

  bool IsBetter(const Item& item, const Item& best) const {
    const KnownObjects& known = ruleset_.known_objects;
    if (ruleset_[item.type].slot == Slot::kAmulet) {
      return best.type == known.amulet_of_guarding && item.type != known.amulet_of_guarding &&
             item.type != known.amulet_of_esp;
    }
    const auto preference = [&](const Item& piece) {
      return ArmorValue(ruleset_, piece) + (piece.type == known.speed_boots ? 20 : 0);
    };
    return preference(item) > preference(best);
  }

  Item* BestFor(Slot slot, Item* best) const {
    std::vector<Item>& items = play_.world.monster_items;
    for (size_t i = 0; i < items.size(); ++i) {
      Item& item = items[rules_.ties_go_to_the_last ? items.size() - 1 - i : i];
      if (item.holder != index_ || item.dropped || item.slot != Slot::kNone ||
          ruleset_[item.type].slot != slot)
        continue;
      if (Accepts(item) && (best == nullptr || IsBetter(item, *best))) best = &item;
    }
    return best;
  }

  // Either may be null.
  void Swap(Slot slot, Item* old, Item* best) {
    constexpr int kTurnsUnderCloak = 2;
    const bool under_cloak =
        (slot == Slot::kSuit || slot == Slot::kShirt) && Worn(Slot::kCloak) != nullptr;
    int turns = under_cloak ? kTurnsUnderCloak : 0;
    const auto move = [&](Item* item, Slot to) {
      if (item == nullptr) return;
      item->slot = to;
      turns += ruleset_[item->type].turns_to_put_on;
      play_.Tell(ItemMoved{RefTo(*item), to == slot ? Fate::kWorn : Fate::kCarried,
                           Cause::kDressing, index_});
    };
    move(old, Slot::kNone);
    move(best, slot);
    if (best != nullptr && ruleset_[best->type].Is(Tag::kCursesItself) && !best->IsCursed()) {
      best->buc = Buc::kCursed;
      play_.Tell(ItemAltered{*best, Cause::kEquipment});
    }
    if (from_scratch_ || turns == 0) return;
    monster_.busy_turns = turns;
    play_.Tell(MonsterAltered{index_, monster_, Cause::kDressing});
  }

  MonsterIndex index_;
  bool from_scratch_;
  Play& play_;
  const Ruleset& ruleset_;
  const DressingRules& rules_;
  Monster& monster_;
  const Species& form_;
};

}  // namespace

bool WouldWear(const Item& item, MonsterIndex index, Play& play) {
  return Dresser(index, /*from_scratch=*/false, play).Accepts(item);
}

void DressAfterChange(MonsterIndex index, Play& play) {
  const auto is_carried = [&](const Item& item) {
    return item.holder == index && !item.dropped && item.slot == Slot::kNone;
  };
  if (play.ruleset.monsters.dressing.follows_changes &&
      std::ranges::any_of(play.world.monster_items, is_carried)) {
    Dresser(index, /*from_scratch=*/false, play).Dress();
  }
}

void DressFromScratch(MonsterIndex index, Play& play) {
  Dresser(index, /*from_scratch=*/true, play).Dress();
}

}  // namespace polyrules
