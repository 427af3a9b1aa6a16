#include <cstdlib>
#include <vector>

#include "core/invariants/audit.h"
#include "core/invariants/inventory.h"

namespace polyrules::invariants {
namespace {

bool IsPolymorphItem(std::string_view name) {
  return IsOneOf(name, {"wand of polymorph", "potion of polymorph", "spellbook of polymorph"});
}

bool IsForbidden(std::string_view name) {
  return IsPolymorphItem(name) ||
         IsOneOf(name, {"magic lamp", "wand of wishing", "wand of acquirement", "scroll of wishing",
                        "scroll of acquirement"});
}

bool CanBeDrawn(const World& world, ObjectId id) {
  const Ruleset& ruleset = *world.ruleset;
  if (!ruleset[id].Is(Tag::kValuableGem)) return ruleset[id].frequency > 0;
  const auto rank =
      std::count_if(ruleset.objects.begin(), ruleset.objects.begin() + static_cast<int>(id),
                    [](const ObjectType& type) { return type.Is(Tag::kValuableGem); });
  return rank >= 9 - world.depth / 3;
}

int RingCap(const World& world) {
  const RingEnchantment rule = world.ruleset->items.ring_enchantment;
  if (rule == RingEnchantment::kEvenRun) return 10;
  const int cap = world.hero.level >= 15 ? world.hero.level / 3 : 5;
  return rule == RingEnchantment::kRunOrLongRun ? cap + 1 : cap;
}

class ItemStep {
 public:
  ItemStep(const Step& step, Audit& audit)
      : step_(step),
        audit_(audit),
        ruleset_(*step.before.ruleset),
        before_(step.before),
        after_(step.after) {}

  void Check() {
    Replay(step_, *this);
    for (const Entry& entry : after_.entries()) CheckSurvivor(entry);
    for (const Entry& entry : before_.entries()) {
      if (entry.distance != Entry::kNoPile) CheckPiled(entry);
    }
    for (const Pile& pile : step_.after.piles) CheckOrder(pile);
    audit_.Expect(affected_piles_ <= 7, "item 6: a zap affects at most 7 piles");
    audit_.Expect(step_.after.monsters.size() == step_.before.monsters.size() + risen_,
                  "item 6: a monster appears only by rising from a pile");
    audit_.Expect(step_.before.polypileless || !step_.after.polypileless,
                  "item 7: a broken conduct stays broken");
  }

  void On(const PileHit& hit) { pile_ = {.distance = hit.distance}; }

  void On(const ItemShuddered&) {
    pile_.shuddered = true;
    NoteAffected();
  }

  void On(const GolemRose& golem) {
    audit_.Expect(Reaches(golem.distance) && golem.distance == pile_.distance && pile_.shuddered &&
                      !pile_.raised,
                  "item 6: a pile raises at most one monster, and only after a shudder");
    const auto stays_there = [&](const Monster& monster) {
      return monster.IsInTheWay() && monster.distance == golem.distance;
    };
    audit_.Expect(std::ranges::none_of(step_.after.monsters, stays_there),
                  "item 12: no monster rises where another stands");
    pile_.raised = true;
    ++risen_;
  }

  void On(const ItemMoved& move) {
    if (move.fate != Fate::kDropped || ruleset_[move.item.type].name != "crysknife") return;
    const Item* const old = Latest(move.item.id);
    const auto decays = [&](const ItemAltered& altered) {
      return altered.result.id == move.item.id;
    };
    audit_.Expect(old->erodeproof || old->IsArtifact() || AnyEvent<ItemAltered>(step_, decays),
                  "item 13: a plain crysknife that is dropped doesn't stay one");
  }

  void On(const ItemAltered& altered) { told_.push_back(&altered.result); }
  void On(const ItemCreated& made) { told_.push_back(&made.item); }

  void On(const ItemTransformed& change) {
    NoteAffected();
    const Item* old = Latest(change.item.id);
    audit_.Expect(old != nullptr, "item 1: a result has an old item");
    if (old != nullptr) CheckResult(*old, change.result, change.cause == Cause::kReverting);
    told_.push_back(&change.result);
  }

 private:
  struct PileSoFar {
    int distance = Entry::kNoPile;
    bool affected = false;
    bool shuddered = false;
    bool raised = false;
  };

  bool Reaches(int distance) const {
    return (std::holds_alternative<ZapPiles>(step_.action) && distance <= 13) ||
           (std::holds_alternative<BreakWand>(step_.action) && distance <= 1);
  }

  void NoteAffected() {
    if (pile_.distance != Entry::kNoPile && !std::exchange(pile_.affected, true)) ++affected_piles_;
  }

  // The stack as the events so far have left it.
  const Item* Latest(ItemId id) const {
    const auto told = std::find_if(told_.rbegin(), told_.rend(),
                                   [&](const Item* item) { return item->id == id; });
    return told != told_.rend() ? *told : before_.Find(id).item;
  }

  void CheckResult(const Item& old, const Item& item, bool reverted) {
    const ObjectType& was = ruleset_[old.type];
    const ObjectType& type = ruleset_[item.type];
    const auto expect = [&](bool holds, std::string_view invariant) {
      audit_.Expect(holds, invariant, type.name);
    };
    if (was.name == "corpse" && ruleset_[old.species].name == "crocodile") {
      expect(type.name == "low boots" && !item.IsCursed(),
             "item 1: a crocodile corpse becomes boots");
    } else {
      expect(type.Is(was.object_class) && item.buc == old.buc,
             "item 1: a result keeps the class and blessing");
    }
    expect(!item.IsArtifact() && !type.Is(Tag::kIndestructible) && !IsForbidden(type.name) &&
               item.content_count == 0,
           "item 3: a result is no artifact, indestructible or forbidden type, and is empty");
    expect(reverted || CanBeDrawn(step_.before, item.type) ||
               (item.type == old.type && type.name == "scroll of mail"),
           "item 3: a result has a weight in the drawing");
    expect(type.name == "magic marker" ? item.recharged == 1
                                       : IsWithin(item.recharged, old.recharged,
                                                  old.recharged + (old.recharged < 6 ? 1 : 0)),
           "item 8: times recharged rises by at most 1 and not past 6, or is a marker's 1");
    if (type.Is(ObjectClass::kRing)) {
      expect(std::abs(item.enchantment) <= (type.Is(Tag::kEnchantable) ? RingCap(step_.before) : 0),
             "item 10: a new ring's enchantment is within the cap");
    }
    expect(!item.IsHazy() || item.turns_left >= 500,
           "item 11: fresh haze lasts at least 500 turns");
  }

  void CheckSurvivor(const Entry& entry) {
    const Item& item = *entry.item;
    const std::string_view name = ruleset_[item.type].name;
    const Entry old = before_.Find(item.id);
    if (old.item == nullptr) {
      audit_.Expect(AnyEvent<ItemCreated>(
                        step_, [&](const ItemCreated& made) { return made.item.id == item.id; }),
                    "item 2: a new stack is an egg or a golem's glass", name);
      return;
    }
    audit_.Expect(item.quantity <= old.item->quantity, "item 2: a quantity never rises", name);
    const Item& told = *Latest(item.id);
    audit_.Expect(item.type == told.type && item.buc == told.buc &&
                      item.recharged == told.recharged && item.enchantment == told.enchantment &&
                      item.original == told.original,
                  "events: they tell of every change to a stack", name);
    if (entry.distance == old.distance) return;
    const bool spilled = ruleset_.items.contents_spill &&
                         AnyEvent<ItemSpilled>(step_, [&](const ItemSpilled& spill) {
                           return spill.item.id == item.id;
                         });
    const bool dropped = AnyEvent<ItemMoved>(step_, [&](const ItemMoved& move) {
      return move.item.id == item.id && move.fate == Fate::kDropped;
    });
    audit_.Expect(old.distance == Entry::kNoPile && (spilled || dropped),
                  "item 2: a pile gains only what is spilled or dropped", name);
  }

  void CheckPiled(const Entry& entry) {
    const Item& old = *entry.item;
    const ObjectType& type = ruleset_[old.type];
    const Item* now = after_.Find(old.id).item;
    if (now != nullptr && *now == old) return;
    // A broken wand can free the hero first, and then hit the chain.
    const bool can_go = std::holds_alternative<BreakWand>(step_.action);
    if ((now != nullptr || can_go) && old.chained && AnyEvent<BondsSlipped>(step_)) return;
    const auto expect = [&](bool holds, std::string_view invariant) {
      audit_.Expect(holds, invariant, type.name);
    };
    expect(!type.Is(Tag::kIndestructible) && !ruleset_[old.artifact].indestructible &&
               !old.chained && !(type.name == "corpse" && ruleset_[old.species].Is(Trait::kRider)),
           "item 4: what is indestructible stays as it is");
    expect(type.name != "scroll of mail" || (now != nullptr && now->type == old.type),
           "item 4: mail stays mail");
    expect(!IsPolymorphItem(type.name) ||
               AnyEvent<ItemConsumed>(
                   step_, [&](const ItemConsumed& meal) { return meal.item.id == old.id; }),
           "item 4: a polymorph item stays as it is, unless a golem consumes it");
    // Haze runs out whatever the conduct, and can blow up a bag.
    if (std::holds_alternative<Wait>(step_.action) && (old.IsHazy() || old.content_count > 0)) {
      return;
    }
    expect(Reaches(entry.distance),
           "item 6: only a zap changes a pile, up to distance 13, or a broken wand, up to 1");
    expect(!step_.after.polypileless,
           "item 7: while the conduct is kept, the piles are as they began");
  }

  void CheckOrder(const Pile& pile) {
    int above = -1;
    for (const Item& item : pile.items) {
      const Entry old = before_.Find(item.id);
      if (old.distance != pile.distance) continue;
      if (ruleset_.items.boulders_rise && ruleset_[item.type].name == "boulder") continue;
      audit_.Expect(old.position > std::exchange(above, old.position),
                    "item 5: a pile keeps its order");
    }
  }

  const Step& step_;
  Audit& audit_;
  const Ruleset& ruleset_;
  const Inventory before_;
  const Inventory after_;
  std::vector<const Item*> told_;
  PileSoFar pile_;
  int affected_piles_ = 0;
  size_t risen_ = 0;
};

}  // namespace

void CheckItems(const World& world, Audit& audit) {
  const Ruleset& ruleset = *world.ruleset;
  const Inventory inventory(world);
  ItemId previous = ItemId::kNone;
  for (const Entry& entry : inventory.entries()) {
    const Item& item = *entry.item;
    const ObjectType& type = ruleset[item.type];
    audit.Expect(item.id > previous && item.id <= world.last_id,
                 "state: every stack has an id of its own", type.name);
    previous = item.id;
    audit.Expect(item.quantity == 1 || (item.quantity > 1 && type.Is(Tag::kStackable)),
                 "item 2: a quantity is at least 1, and more only if the type stacks", type.name);
    audit.Expect(item.times_read <= 3 || !ruleset.items.books_go_blank,
                 "item 9: no book has been read more than 3 times", type.name);
    if (!item.IsHazy()) {
      audit.Expect(item.turns_left == 0, "item 11: only a hazy item has turns left", type.name);
      continue;
    }
    audit.Expect(ruleset.items.changes_are_temporary && item.original != item.type &&
                     ruleset[item.original].Is(type.object_class),
                 "item 11: a hazy item's original is another of its class", type.name);
    audit.Expect(IsWithin(item.turns_left, type.name == "amulet of unchanging" ? 0 : 1, 999),
                 "item 11: a hazy item has 1 to 999 turns left", type.name);
  }
}

void CheckItems(const Step& step, Audit& audit) { ItemStep(step, audit).Check(); }

}  // namespace polyrules::invariants
