#include <algorithm>

#include "core/invariants/audit.h"

// The second weapon, steeds, holds, the trap and the round of melee.

namespace polyrules::invariants {
namespace {

void CheckTwoWeapons(const World& world, Audit& audit) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  audit.Expect(std::ranges::count(hero.pack, Slot::kOffhand, &Item::slot) <= 1,
               "hero 30: there is at most one offhand");
  if (!hero.twoweapon) return;
  const Species& form = ruleset[hero.form_species()];
  audit.Expect(!hero.form || std::ranges::count(form.attacks, "weapon", &NaturalAttack::kind) > 0,
               "hero 30: a form that uses two weapons has attacks with weapons", form.name);
  audit.Expect(hero.Worn(Slot::kShield) == nullptr,
               "hero 30: two weapons leave no hand for a shield");
  for (const Item& item : hero.pack) {
    const ObjectType& type = ruleset[item.type];
    audit.Expect(!item.IsHeld() || (type.IsWeapon() && !type.Is(Tag::kTwoHanded) &&
                                    (item.slot == Slot::kWeapon || !item.IsCursed())),
                 "hero 30: two weapons are one-handed, and the second isn't cursed", type.name);
  }
}

void CheckSteedAndHold(const World& world, Audit& audit) {
  const Ruleset& ruleset = *world.ruleset;
  const Species& form = ruleset[world.hero.form_species()];
  audit.Expect(std::ranges::count_if(world.monsters, &Monster::ridden) <= 1,
               "monster 14: the hero has at most one steed");
  audit.Expect(std::ranges::count_if(world.monsters, &Monster::held) <= 1,
               "monster 15: the hero holds at most one monster");
  for (MonsterIndex index = 0; index < world.monsters.size(); ++index) {
    const Monster& monster = world.monsters[index];
    const Species& species = ruleset[monster.species];
    const bool has_saddle = std::ranges::any_of(world.monster_items, [&](const Item& item) {
      return item.holder == index && item.slot == Slot::kSaddle &&
             ruleset[item.type].name == "saddle";
    });
    audit.Expect(!has_saddle || (IsOneOf(species.symbol, {'q', 'u', 'A', 'C', 'D', 'J'}) &&
                                 species.size >= Size::kMedium),
                 "monster 14: only a form that can be ridden wears a saddle", species.name);
    const bool hero_fits = !world.hero.form || (form.Is(Trait::kHumanoid) &&
                                                IsOneOf(form.size, {Size::kSmall, Size::kMedium}));
    audit.Expect(!monster.ridden || (monster.IsAlive() && monster.IsTame() && has_saddle &&
                                     monster.distance == 0 && hero_fits),
                 "monster 14: a steed is alive, tame and saddled, under a body that can ride",
                 species.name);
    audit.Expect(!monster.held || (monster.IsAlive() && world.hero.form),
                 "monster 15: only a form holds, and only the living", species.name);
  }
}

void CheckTrap(const Step& step, Audit& audit) {
  const TrapState before = step.before.trap;
  const bool is_used_up = before == TrapState::kSet && AnyEvent<TrapUsedUp>(step);
  audit.Expect(step.after.trap == (is_used_up ? TrapState::kUsedUp : before),
               "hero 31: a trap goes only as it is used up, and for good");
  const auto is_trap = [](const SourceActed& acted) {
    return IsOneOf(acted.source, {Source::kTrap, Source::kTrapInPath});
  };
  audit.Expect(before != TrapState::kUsedUp || !AnyEvent<SourceActed>(step, is_trap),
               "hero 31: a trap that is used up does nothing");
}

void CheckRound(const Step& step, const Strike& strike, Audit& audit) {
  const World& before = step.before;
  const World& after = step.after;
  audit.Expect(after.turn == before.turn &&
                   (after.hero.nutrition == before.hero.nutrition || AnyEvent<LifeSaved>(step)),
               "hero 32: a strike takes no time and no nutrition");
  const auto attacks = std::ranges::count_if(step.events, [](const Event& event) {
    return std::holds_alternative<AttackMade>(event.kind);
  });
  const Species& body =
      (*before.ruleset)[before.hero.form ? before.hero.form->species : before.hero.race->species];
  audit.Expect(attacks <= std::max<ptrdiff_t>(std::ssize(body.attacks), before.hero.form ? 0 : 2),
               "hero 32: a strike makes each attack at most once", body.name);
  const bool hit = AnyEvent<AttackMade>(step, [](const AttackMade& made) {
    return !IsOneOf(made.blow, {Blow::kMissed, Blow::kSkipped});
  });
  const bool is_renewed = AnyEvent<MonsterRevived>(step) || AnyEvent<MonsterTransformed>(step);
  for (MonsterIndex index = 0; index < before.monsters.size() && !is_renewed; ++index) {
    const int lost = before.monsters[index].hp - after.monsters[index].hp;
    audit.Expect(index == strike.monster && hit ? lost >= 0 : lost == 0,
                 "hero 32: a strike hurts only its target, and only by a hit");
  }
}

}  // namespace

void CheckUses(const World& world, Audit& audit) {
  CheckTwoWeapons(world, audit);
  CheckSteedAndHold(world, audit);
}

void CheckUses(const Step& step, Audit& audit) {
  const auto* const strike = std::get_if<Strike>(&step.action);
  audit.Expect(step.before.hero.twoweapon || !step.after.hero.twoweapon,
               "hero 30: two weapons never start by themselves");
  for (size_t i = 0; i < step.before.monsters.size(); ++i) {
    const Monster& was = step.before.monsters[i];
    const Monster& is = step.after.monsters[i];
    audit.Expect(was.ridden || !is.ridden, "monster 14: nothing seats the hero again");
    audit.Expect(was.held || !is.held || (strike != nullptr && strike->monster == i),
                 "monster 15: only a strike takes hold");
  }
  CheckTrap(step, audit);
  if (strike != nullptr) CheckRound(step, *strike, audit);
}

}  // namespace polyrules::invariants
