#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <variant>

#include "core/analysis/tally.h"
#include "core/rules/hero/luck.h"
#include "core/rules/hero/prayer.h"
#include "core/state/actions.h"

namespace polyrules {

// What is asked, as far as it decides which assumptions can bear on the answer.
struct Situation {
  const World& world;
  std::span<const Action> actions;
  const Unknowns* unknowns = nullptr;  // Of which the world holds one possibility.
  std::span<const Tally* const> tallies;
  bool shows_world = false;               // The reply has the whole end state.
  std::function<bool(ItemId)> is_fodder;  // For a plan, which lays out the pack first.
  bool rates_melee = false;  // The reply has the damage of a round, which no action plays.
};

// Questions about a situation, in the terms that assumptions need.
class Survey {
 public:
  explicit Survey(const Situation& situation)
      : world(situation.world),
        hero(world.hero),
        ruleset(*world.ruleset),
        objects(ruleset.known_objects),
        situation_(situation) {
    for (const Action& action : situation.actions) kinds_ |= uint32_t{1} << action.index();
  }

  template <typename... Kinds>
  bool Does() const {
    return (((kinds_ >> Action(Kinds()).index() & 1) != 0) || ...);
  }

  template <typename Kind, typename Test>
  bool Does(Test test) const {
    return Does<Kind>() && std::ranges::any_of(situation_.actions, [&](const Action& action) {
             const Kind* const kind = std::get_if<Kind>(&action);
             return kind != nullptr && test(*kind);
           });
  }

  template <typename... Kinds>
  bool Uses(Source source) const {
    return (Does<Kinds>([source](const Kinds& kind) { return kind.source == source; }) || ...);
  }

  // Whether an action of this kind is done to an item that passes the test.
  template <typename Kind, typename Test>
  bool Handles(Test test) const {
    return Does<Kind>([&](const Kind& kind) {
      return Holds([&](const Item& item) { return item.id == kind.item && test(item); });
    });
  }

  template <typename Test>
  bool EatsMeat(Test test) const {
    return Does<Eat>([&](const Eat& eat) { return test(ruleset[eat.corpse]); }) ||
           Handles<Eat>([&](const Item& item) { return test(ruleset[item.species]); });
  }

  template <typename Test>
  bool Holds(Test test) const {
    if (std::ranges::any_of(hero.pack, test)) return true;
    return situation_.unknowns != nullptr && MayHold(*situation_.unknowns, test);
  }

  template <typename Test>
  bool Lies(Test test) const {
    return std::ranges::any_of(
               world.piles,
               [&](const Pile& pile) { return std::ranges::any_of(pile.items, test); }) ||
           (situation_.is_fodder &&
            Holds([&](const Item& item) { return situation_.is_fodder(item.id) && test(item); }));
  }

  template <typename Test>
  bool Meets(Test test) const {
    return std::ranges::any_of(
        world.monsters, [&](const Monster& monster) { return test(ruleset[monster.species]); });
  }

  // Whether an action before this prayer could have lowered Luck or the record.
  bool FollowsOtherActions(const Pray& pray) const {
    for (const Action& action : situation_.actions) {
      const Pray* const earlier = std::get_if<Pray>(&action);
      if (earlier == nullptr || earlier == &pray) return earlier == nullptr;
    }
    return false;
  }

  bool MayAngerGod() const {
    const Unknowns* const unknowns = situation_.unknowns;
    return AngersGod(world) || (unknowns != nullptr && unknowns->luck && unknowns->luck->low < 0) ||
           Holds([&](const Item& item) { return item.IsCursed() && IsLuckItem(ruleset, item); });
  }

  bool MayChangeBody() const {
    return Does<PolymorphSelf, Youpoly, BreakWand>() ||
           (hero.form && Does<Wait, HurtHero, Pray, Eat, Genocide, CureLycanthropy, Strike>()) ||
           (Does<Wait>() && (hero.Has(Power::kPolymorphitis) || hero.IsLycanthropic())) ||
           EatsMeat([](const Species& meat) { return meat.Is(Trait::kCorpsePolymorphsHero); });
  }

  bool Fights() const { return situation_.rates_melee || Does<Strike>(); }

  bool HeroMayKill() const {
    return Does<HurtMonster, StoneMonster, Strike>() ||
           (Does<BreakWand>() && !world.monsters.empty()) ||
           (Does<ZapPiles>() && std::ranges::any_of(world.monsters, &Monster::IsInTheWay)) ||
           Does<PolymorphMonster>([](const PolymorphMonster& hit) {
             return !hit.self_use && hit.source <= Source::kPotion;
           });
  }

  // Whether the item has the tables' material, where a real game would have shuffled it.
  bool HasUnshuffledLook(const Item& item) const {
    const ObjectType& type = ruleset[item.type];
    return !ruleset.shuffled_materials[Index(type.object_class)].empty() &&
           !type.shuffle_group.empty() && item.material == type.material &&
           std::ranges::count(world.shuffled_materials, item.type,
                              &std::pair<ObjectId, Material>::first) == 0;
  }

  int64_t LastTurn() const {
    int64_t turn = world.turn;
    for (const Action& action : situation_.actions) {
      if (const auto* const wait = std::get_if<Wait>(&action)) turn += wait->turns;
    }
    return turn;
  }

  const World& world;
  const Hero& hero;
  const Ruleset& ruleset;
  const KnownObjects& objects;

 private:
  template <typename Test>
  bool MayHold(const Unknowns& unknowns, Test test) const {
    for (const UnknownType& unknown : unknowns.types) {
      for (const UnknownType::Stack& stack : unknown.stacks) {
        if (stack.place.list == Place::List::kPack && std::ranges::any_of(stack.candidates, test))
          return true;
      }
    }
    return std::ranges::any_of(unknowns.blessings, [&](const UnknownBlessing& unknown) {
      if (unknown.place.list != Place::List::kPack) return false;
      Item cursed = hero.pack[unknown.place.index];
      cursed.buc = Buc::kCursed;
      return test(cursed);
    });
  }

  const Situation& situation_;
  uint32_t kinds_ = 0;  // A bit for each kind of action.
};

}  // namespace polyrules
