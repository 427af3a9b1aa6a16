#include "core/rules/melee/contact.h"

#include <algorithm>
#include <array>

#include "core/rules/hero/death.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/two_weapons.h"
#include "core/rules/monster/death.h"

namespace polyrules {
namespace {

constexpr NaturalAttack kPlainBlow = {.kind = "weapon",
                                      .damage = "physical",
                                      .method = AttackMethod::kWeapon,
                                      .type = DamageType::kPhysical};
constexpr std::array kPlainBlows = {kPlainBlow, kPlainBlow};

bool IsBlow(const NaturalAttack& attack, const Round& round, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Species& body = FightingBody(world);
  const Blows rule = ruleset.hero.melee.blows;
  const bool armed = world.hero.Worn(Slot::kWeapon) != nullptr;
  const bool is_first = rule == Blows::kUntilOneIsTried ? !round.has_tried_blow : round.next == 0;
  switch (attack.method) {
    case AttackMethod::kWeapon: return true;
    case AttackMethod::kClaw:
      if (body.Is(Trait::kCannotWield)) return false;
      if (rule == Blows::kEveryClaw) return round.form != ruleset.known_species.marilith;
      return armed && (is_first || (round.next == 1 && body.Is(Trait::kGripsWithSecondClaw)));
    case AttackMethod::kTouch: return armed && is_first && body.symbol == kLichClass;
    case AttackMethod::kCast:
      return is_first && std::string_view("koG").find(body.symbol) != std::string_view::npos;
    default: return false;
  }
}

// Says whether the blow is made.
bool ChooseHand(Contact& blow, Round& round, const World& world) {
  const Hero& hero = world.hero;
  const Item* const weapon = hero.Worn(Slot::kWeapon);
  blow.is_other_hand = round.is_other_hands_turn;
  switch (world.ruleset->hero.melee.second_weapon) {
    case SecondWeapon::kTakesTurns:
      if (round.has_tried_blow && round.hits_in_a_row > 0 && weapon != nullptr &&
          (*world.ruleset)[weapon->type].Is(Tag::kTwoHanded))
        return false;
      round.is_other_hands_turn =
          !blow.is_other_hand && (hero.form ? IsOffhandUsable(world) : hero.twoweapon);
      break;
    case SecondWeapon::kHasItsOwnAttacks:
      round.is_other_hands_turn = !blow.is_other_hand;
      if (blow.is_other_hand && !hero.twoweapon) return false;
      break;
    case SecondWeapon::kAddsItsDamage: break;
  }
  round.has_tried_blow = true;
  if (const Item* const held = blow.is_other_hand ? hero.Worn(Slot::kOffhand) : weapon)
    blow.weapon = *held;
  return true;
}

bool IsCovered(const Contact& contact, const World& world) {
  const auto wears = [&](Slot slot) { return world.hero.Worn(slot) != nullptr; };
  const bool hands_are_safe =
      wears(Slot::kGloves) ||
      (wears(Slot::kWeapon) && !world.ruleset->hero.melee.armed_hero_avoids_petrifiers);
  if (contact.is_blow) return contact.weapon || hands_are_safe;
  switch (contact.attack.method) {
    case AttackMethod::kClaw:
    case AttackMethod::kTouch: return hands_are_safe;
    case AttackMethod::kKick: return wears(Slot::kBoots);
    case AttackMethod::kButt: return wears(Slot::kHelmet);
    case AttackMethod::kHug: return wears(Slot::kCloak) && wears(Slot::kGloves);
    case AttackMethod::kBite:
    case AttackMethod::kEngulf: return false;
    default: return true;
  }
}

}  // namespace

const Species& FightingBody(const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  if (hero.form) return ruleset[hero.form->species];
  return ruleset[ruleset.hero.natural_body_has_race_traits ? hero.race->species
                                                           : hero.role->species];
}

std::span<const NaturalAttack> AttacksOf(const World& world) {
  const HeroRules& rules = world.ruleset->hero;
  if (world.hero.form || rules.natural_body_has_race_traits) return FightingBody(world).attacks;
  const bool twice = world.hero.twoweapon && rules.melee.second_weapon == SecondWeapon::kTakesTurns;
  return std::span(kPlainBlows).first(twice ? 2 : 1);
}

std::optional<Contact> NextContact(Round& round, const World& world) {
  const MeleeRules& rules = world.ruleset->hero.melee;
  Contact contact{AttacksOf(world)[round.next]};
  contact.is_blow = IsBlow(contact.attack, round, world);
  ++round.next;
  if (contact.is_blow)
    return ChooseHand(contact, round, world) ? std::optional(contact) : std::nullopt;
  switch (contact.attack.method) {
    case AttackMethod::kOther:
    case AttackMethod::kCast: return std::nullopt;
    case AttackMethod::kGaze:
      return rules.gazes_are_attacks ? std::optional(contact) : std::nullopt;
    case AttackMethod::kHug:
      if (rules.rope_golem_hugs_with_hands &&
          round.form == world.ruleset->known_species.rope_golem &&
          world.hero.Worn(Slot::kWeapon) != nullptr)
        return std::nullopt;
      return contact;
    default: return contact;
  }
}

bool HoldsBack(const Contact& contact, SpeciesId target, const World& world) {
  using enum AttackMethod;
  const Ruleset& ruleset = *world.ruleset;
  const Hero& hero = world.hero;
  if (!ruleset.hero.melee.armed_hero_avoids_petrifiers ||
      (!ruleset[target].Is(Trait::kPetrifies) && target != ruleset.known_species.medusa))
    return false;
  const bool armed = hero.Worn(Slot::kWeapon) != nullptr ||
                     (hero.twoweapon && hero.Worn(Slot::kOffhand) != nullptr);
  constexpr EnumSet<AttackMethod> kAvoided = {kClaw, kTouch, kButt, kBite};
  return armed && (contact.is_blow ? !contact.weapon : kAvoided.Has(contact.attack.method));
}

Blow BlowOf(const Contact& contact, SpeciesId target_id, const World& world) {
  const Ruleset& ruleset = *world.ruleset;
  const Species& target = ruleset[target_id];
  const NaturalAttack& attack = contact.attack;
  const bool digests_medusa = attack.type == DamageType::kDigestion &&
                              target_id == ruleset.known_species.medusa &&
                              ruleset.hero.melee.digesting_medusa_petrifies;
  if ((target.Is(Trait::kPetrifies) || digests_medusa) && !IsCovered(contact, world) &&
      !world.hero.Has(Power::kStoningResistance))
    return Blow::kStonesHero;
  const bool stones = attack.type == DamageType::kStoning ||
                      (contact.weapon && IsPetrifyingCorpse(ruleset, *contact.weapon));
  return stones && !target.powers.Has(Power::kStoningResistance) ? Blow::kStonesTarget
                                                                 : Blow::kMade;
}

void Perform(const Attack& action, Play& play) {
  const World& world = play.world;
  const auto target = std::ranges::find_if(world.monsters, [&](const Monster& monster) {
    return monster.IsAlive() && monster.species == action.target && !monster.ridden;
  });
  bool any = false;
  for (Round round{.form = play.hero.form_species()}; round.next < AttacksOf(world).size();) {
    const std::optional<Contact> contact = NextContact(round, world);
    round.hits_in_a_row = 0;
    if (!contact) continue;
    any = true;
    const Blow blow = HoldsBack(*contact, action.target, world)
                          ? Blow::kSkipped
                          : BlowOf(*contact, action.target, world);
    play.Tell(AttackMade{contact->attack.kind, blow});
    round.hits_in_a_row = blow == Blow::kSkipped ? 0 : 1;
    if (blow == Blow::kStonesHero) return TouchPetrifier(play);
    if (blow != Blow::kStonesTarget) continue;
    if (target != world.monsters.end())
      Perform(StoneMonster{static_cast<MonsterIndex>(target - world.monsters.begin())}, play);
    return;
  }
  if (!any) play.Refuse(Reason::kWrongForm);
}

}  // namespace polyrules
