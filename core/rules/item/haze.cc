#include "core/rules/item/haze.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/wearing.h"
#include "core/rules/item/transform.h"
#include "core/rules/monster/belongings.h"

namespace polyrules {
namespace {

// One pass over the world's items.
class Ageing {
 public:
  Ageing(int turns, Play& play) : turns_(turns), play_(play) {}

  int AgeEverything() {
    World& world = play_.world;
    for (Pile& pile : world.piles) AgeAll(pile.items);
    AgeAll(world.monster_items);
    AgePack();
    return next_due_;
  }

 private:
  static bool IsGone(const Item& item) { return item.quantity == 0; }

  // Effects come last, since they can reshape the pack.
  void AgePack() {
    Hero& hero = play_.hero;
    absl::InlinedVector<ItemId, kSlotNames.size() + 1> due;
    int blasts = 0;
    for (Item& item : hero.pack) {
      if (item.slot != Slot::kNone && item.turns_left > 0 && item.turns_left <= turns_) {
        due.push_back(item.id);
        continue;
      }
      Age(item, std::nullopt);
      if (IsGone(item)) ++blasts;
    }
    std::erase_if(hero.pack, IsGone);
    for (const ItemId id : due) AgeEquipment(id);
    for (; blasts > 0 && !hero.dead; --blasts)
      LoseHitPoints(play_.dice.Roll(6, 6), Cause::kDamage, play_);
  }

  void AgeEquipment(ItemId id) {
    Hero& hero = play_.hero;
    if (const Item* const armor = hero.Find(id); armor != nullptr && armor->merged && !hero.dead) {
      ChangeBack(Cause::kReverting, play_);
    }
    Item* item = hero.Find(id);
    if (item == nullptr) {
      // It has fallen meanwhile, unless it is gone.
      std::vector<Item>& floor = play_.world.underfoot().items;
      if (const auto fallen = std::ranges::find(floor, id, &Item::id); fallen != floor.end())
        CountDown(*fallen);
      return;
    }
    const Item old = *item;
    if (CountDown(*item)) Refit(*item, old, Cause::kReverting, play_);
  }

  void AgeAll(std::vector<Item>& items) {
    for (Item& item : items) {
      const ObjectId type = item.type;
      Age(item, std::nullopt);
      if (item.type != type && item.IsEquipped()) RefitOnMonster(item, play_);
    }
    std::erase_if(items, IsGone);
  }

  // `nesting` is how many other containers lie between the item and the nearest bag of holding
  // around it, if there is one. Returns whether that bag blows up. A lost stack gets quantity 0.
  bool Age(Item& item, std::optional<int> nesting) {
    const bool is_magic_bag = item.type == play_.ruleset.known_objects.bag_of_holding;
    if (nesting && !is_magic_bag) ++*nesting;
    const bool blast_within = AgeContents(item, is_magic_bag ? 0 : nesting);
    if (blast_within && is_magic_bag) {
      play_.Tell(ItemMoved{RefTo(item), Fate::kDestroyed, Cause::kExplosion});
      item.quantity = 0;
      return false;
    }
    const bool reverted = CountDown(item);
    return blast_within ||
           (reverted && nesting && BlowsUp(item, is_magic_bag ? *nesting : *nesting - 1));
  }

  bool AgeContents(Item& container, std::optional<int> nesting) {
    const std::span<Item> contents = play_.world.ContentsOf(container);
    bool blast = false;
    for (Item& item : contents) blast |= Age(item, nesting);
    container.content_count =
        std::remove_if(contents.begin(), contents.end(), IsGone) - contents.begin();
    return blast;
  }

  // Returns whether it reverted.
  bool CountDown(Item& item) {
    if (item.turns_left == 0) return false;
    item.turns_left -= turns_;
    if (item.turns_left > 0) {
      if (next_due_ == 0 || item.turns_left < next_due_) next_due_ = item.turns_left;
      return false;
    }
    if (play_.ruleset[item.type].Is(Tag::kNeverChanges)) return false;
    Revert(item, play_);
    return true;
  }

  // Each container in between halves the risk, nearly.
  bool BlowsUp(const Item& item, int containers_between) {
    const ObjectType& type = play_.ruleset[item.type];
    if (!type.Is(Tag::kBlowsUpBags) || (type.Is(Tag::kCharged) && item.charges <= 0)) return false;
    return play_.dice.Happens(Chance(containers_between + 1, 1 << std::min(containers_between, 7)));
  }

  int turns_;
  Play& play_;
  int next_due_ = 0;
};

}  // namespace

void HazeClock::Restart() {
  elapsed_ = 0;
  if (play_.ruleset.items.changes_are_temporary) next_due_ = Ageing(0, play_).AgeEverything();
}

void HazeClock::Settle() {
  if (next_due_ > 0) next_due_ = Ageing(std::exchange(elapsed_, 0), play_).AgeEverything();
}

}  // namespace polyrules
