#include "core/rules/melee/strike.h"

#include <algorithm>

#include "core/rules/hero/death.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/retouch.h"
#include "core/rules/hero/stats.h"
#include "core/rules/hero/wearing.h"
#include "core/rules/melee/aim.h"
#include "core/rules/melee/blow.h"
#include "core/rules/melee/contact.h"
#include "core/rules/melee/effects.h"
#include "core/rules/monster/blame.h"
#include "core/rules/monster/death.h"

namespace polyrules {
namespace {

bool CanGoOn(const Round& round, const World& world) {
  return !world.hero.dead && world.hero.form_species() == round.form &&
         world.monsters[round.target].IsAlive();
}

bool MeetsGaze(const Species& target, const World& world) {
  const bool is_invisible =
      world.hero.Has(Power::kInvisibility) || BodyIs(world, Trait::kInvisible);
  return !IsBlind(world) && (!is_invisible || target.Is(Trait::kSeesInvisible));
}

bool Reaches(const Contact& contact, Round& round, Play& play) {
  const Monster& monster = play.world.monsters[round.target];
  const Species& target = play.ruleset[monster.species];
  if (contact.is_blow) return Hits(contact, round, play);
  switch (contact.attack.method) {
    case AttackMethod::kExplode: return true;
    case AttackMethod::kEngulf:
      return CanEngulf(contact.attack, monster, play.world) && Hits(contact, round, play);
    case AttackMethod::kGaze: return MeetsGaze(target, play.world) && !CallsDemon(play);
    case AttackMethod::kHug:
      if (target.Is(Trait::kSticky) || (!monster.held && round.hits_in_a_row < 2)) return false;
      Hold(round.target, play);
      return !CallsDemon(play);
    default: return Hits(contact, round, play) && !CallsDemon(play);
  }
}

// Says whether it did any damage.
bool DealDamageOf(const Item* weapon, const Round& round, Play& play) {
  const int damage = RollBlow(weapon, play.world.monsters[round.target], play);
  if (damage == 0) play.Refuse(Reason::kImmune, round.target);
  Wound(round, damage, play);
  return damage > 0;
}

// Says whether it counts as a hit.
bool LandBlow(const Contact& blow, Round& round, Play& play) {
  const Hero& hero = play.hero;
  if (blow.weapon && IsPetrifyingCorpse(play.ruleset, *blow.weapon)) {
    Perform(StoneMonster{round.target}, play);
    if (!CanGoOn(round, play.world)) return true;
  }
  if (!DealDamageOf(blow.weapon ? &*blow.weapon : nullptr, round, play)) return false;
  if (hero.twoweapon && play.ruleset.hero.melee.second_weapon == SecondWeapon::kAddsItsDamage &&
      CanGoOn(round, play.world))
    DealDamageOf(hero.Worn(Slot::kOffhand), round, play);
  const DamageType type = blow.attack.type;
  if (type == DamageType::kPhysical || type == DamageType::kArcaneSpell ||
      !CanGoOn(round, play.world))
    return true;
  if (CallsDemon(play)) return false;
  HaveEffect(blow, round, play);
  return true;
}

// Says whether it counts as a hit.
bool MakeAttack(const Contact& contact, Round& round, Play& play) {
  const SpeciesId target = play.world.monsters[round.target].species;
  const auto tell = [&](Blow blow) { play.Tell(AttackMade{contact.attack.kind, blow}); };
  if (HoldsBack(contact, target, play.world)) {
    tell(Blow::kSkipped);
    return false;
  }
  if (!Reaches(contact, round, play)) {
    tell(Blow::kMissed);
    return false;
  }
  const Blow blow = BlowOf(contact, target, play.world);
  tell(blow);
  bool hits = true;
  if (contact.is_blow) {
    hits = LandBlow(contact, round, play);
  } else if (contact.attack.method == AttackMethod::kEngulf) {
    if (blow != Blow::kStonesHero) Engulf(contact.attack, round, play);
  } else if (contact.attack.method == AttackMethod::kExplode) {
    Explode(contact.attack, round, play);
  } else {
    HaveEffect(contact, round, play);
  }
  if (blow == Blow::kStonesHero && !play.hero.dead) TouchPetrifier(play);
  return hits;
}

bool KnocksBack(const Contact& contact, const Round& round, Play& play) {
  using enum AttackMethod;
  const Species& form = play.ruleset[round.form];
  const Species& target = play.ruleset[play.world.monsters[round.target].species];
  return play.ruleset.hero.melee.knocks_back && play.hero.form && !round.weapon_stops_knockback &&
         contact.attack.type == DamageType::kPhysical &&
         EnumSet{kClaw, kKick, kButt, kWeapon}.Has(contact.attack.method) &&
         SizeNumber(form.size) >= SizeNumber(target.size) + 2 &&
         !form.traits.HasAny({Trait::kSticky, Trait::kUnsolid}) && !form.Has(kHug) &&
         !form.Has(kEngulf) && play.dice.Happens(OneIn(6));
}

bool IsHardAndBlunt(const Item& weapon, const Ruleset& ruleset) {
  return ruleset[weapon.type].weapon.edges.Has(Edge::kBludgeons) && !IsFlimsy(weapon.material);
}

// A cursed second weapon slips from a hand that only borrows it. Says whether it did.
bool FumblesOffhand(const Contact& contact, Play& play) {
  const Item* const offhand = contact.is_other_hand ? play.hero.Worn(Slot::kOffhand) : nullptr;
  if (offhand == nullptr || !offhand->IsCursed() || play.hero.dead) return false;
  Move(*offhand, Fate::kDropped, Cause::kMelee, play);
  return true;
}

}  // namespace

Round BeginRound(const Strike& action, Play& play) {
  const World& world = play.world;
  if (!IsThere(action.monster, play)) return {};
  if (world.monsters[action.monster].ridden) {
    play.Refuse(Reason::kOwnSteed, action.monster);
  } else if (EncumbranceOf(world) >= Encumbrance::kOvertaxed) {
    play.Refuse(Reason::kOverloaded);
  } else if (AttacksOf(world).empty()) {
    play.Refuse(Reason::kWrongForm);
  } else {
    Anger(action.monster, play);
    return {.target = action.monster,
            .form = play.hero.form_species(),
            .aim = SharedAim(action.monster, world),
            .is_over = false};
  }
  return {};
}

void MakeNextAttack(Round& round, Play& play) {
  const std::optional<Contact> contact = NextContact(round, play.world);
  const bool hits = contact && MakeAttack(*contact, round, play);
  round.hits_in_a_row = hits ? std::min(round.hits_in_a_row + 1, 2) : 0;
  if (contact && contact->weapon && !IsHardAndBlunt(*contact->weapon, play.ruleset))
    round.weapon_stops_knockback = true;
  if ((contact && FumblesOffhand(*contact, play)) || !CanGoOn(round, play.world) ||
      round.next >= AttacksOf(play.world).size() || (hits && KnocksBack(*contact, round, play)))
    round = {};
}

void Perform(const Strike& action, Play& play) {
  for (Round round = BeginRound(action, play); !round.is_over;) MakeNextAttack(round, play);
}

}  // namespace polyrules
