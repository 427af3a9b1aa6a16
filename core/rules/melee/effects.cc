#include "core/rules/melee/effects.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/meat.h"
#include "core/rules/hero/stats.h"
#include "core/rules/melee/blow.h"
#include "core/rules/monster/belongings.h"
#include "core/rules/monster/death.h"

namespace polyrules {
namespace {

using enum DamageType;

bool TargetResists(DamageType type, MonsterIndex index, const World& world) {
  Powers powers = (*world.ruleset)[world.monsters[index].species].powers;
  powers |= BelongingsPowers(index, world);
  switch (type) {
    case kFire: return powers.Has(Power::kFireResistance);
    case kCold: return powers.Has(Power::kColdResistance);
    case kShock: return powers.Has(Power::kShockResistance);
    case kAcid: return powers.Has(Power::kAcidResistance);
    case kPoison: return powers.Has(Power::kPoisonResistance);
    case kSleep: return powers.Has(Power::kSleepResistance);
    default: return false;
  }
}

bool IsElement(DamageType type) { return type == kFire || type == kCold || type == kShock; }

class Effect {
 public:
  Effect(const Contact& contact, Round& round, Play& play)
      : contact_(contact),
        attack_(contact.attack),
        round_(round),
        play_(play),
        rules_(play.ruleset.hero.melee),
        dice_(play.dice),
        monster_(play.world.monsters[round.target]),
        target_(play.ruleset[monster_.species]) {}

  void Apply() {
    const int64_t damage = Damage();
    if (damage == 0) return;
    if (play_.ruleset[round_.form].hits_as_plus < target_.needs_plus)
      return play_.Refuse(Reason::kImmune, round_.target);
    Wound(round_, damage, play_);
  }

 private:
  int RollDice() { return dice_.Roll(attack_.dice, attack_.sides); }
  bool Resists() const { return TargetResists(attack_.type, round_.target, play_.world); }
  bool IsNegated() {
    return dice_.Happens(NegationOdds(play_.ruleset, CancellationOf(round_.target, play_.world)));
  }

  // Whatever else the effect does is done on the way.
  int64_t Damage() {
    switch (attack_.type) {
      case kStun: round_.is_target_stunned = true; return Physical();
      case kPhysical:
      case kWounding: return Physical();
      case kFire:
      case kCold:
      case kShock: return Resists() || IsNegated() ? 0 : RollDice();
      case kAcid: return Resists() ? 0 : RollDice();
      case kPoison: return dice_.AsOneRoll([&] { return Poison(); });
      case kEatBrain: return EatBrain();
      case kDrainLife: return DrainLife();
      case kDrainEnergy: return rules_.draining_energy_hurts ? RollDice() : 0;
      case kStoning: Perform(StoneMonster{round_.target}, play_); return 0;
      case kParalysis:
        if (!round_.is_target_paralysed)
          round_.is_target_paralysed = dice_.Happens(OneIn(3)) && !IsNegated();
        return RollDice();
      case kSleep: return Sleep();
      case kSticky:
        if (!target_.Is(Trait::kSticky) && !IsNegated()) Hold(round_.target, play_);
        return RollDice();
      case kWrap: return Wrap();
      case kPlain:
      case kLeftOut: return RollDice();
      default: return 0;
    }
  }

  int64_t Physical() {
    using enum AttackMethod;
    const bool is_kick = attack_.method == kKick;
    const bool is_hide = target_.Is(Trait::kThickHide);
    int damage = is_kick && is_hide ? 0 : RollDice();
    if (!rules_.limbs_count_as_weapons || !EnumSet{kClaw, kTouch, kHug, kKick}.Has(attack_.method))
      return damage;
    if (is_hide) damage = (damage + 1) / 2;
    return std::max<int64_t>(damage + DamageFromRings(play_.world), std::min(damage, 1));
  }

  int Poison() {
    if (Resists() || !dice_.Happens(OneIn(8)) || IsNegated()) return RollDice();
    const int deadly = rules_.deadly_poison_one_in;
    if (deadly > 0 && dice_.Happens(OneIn(deadly))) return monster_.hp;
    const int damage = RollDice();
    return damage + dice_.Between(6, 15);
  }

  int EatBrain() {
    const Hero& hero = play_.hero;
    const KnownSpecies& known = play_.ruleset.known_species;
    if (monster_.species == known.green_slime) SwallowSlime(play_);
    if (target_.Is(Trait::kNoHead)) return 0;
    const bool is_deadly = rules_.brains_can_be_fatal &&
                           (target_.Is(Trait::kRider) || monster_.species == known.medusa);
    if (!is_deadly) return dice_.AsOneRoll([&] { return BrainDamage(ReachesBrain()); });

    const bool reaches = ReachesBrain();
    if (reaches && target_.Is(Trait::kRider)) {
      if (!Die(Cause::kEating, play_)) return 0;
    } else if (reaches && !hero.Has(Power::kStoningResistance) && !hero.Has(Affliction::kStoning)) {
      constexpr int kStoningTurns = 5;
      SetAffliction(Affliction::kStoning, kStoningTurns, Cause::kEating, play_);
    }
    return BrainDamage(reaches);
  }

  bool ReachesBrain() {
    const bool has_helmet = WornBy(round_.target, Slot::kHelmet, play_.world) != nullptr;
    return !target_.Is(Trait::kMindless) && (!has_helmet || dice_.Happens(OneIn(8))) &&
           dice_.Happens(OneIn(rules_.brain_damage_one_in));
  }

  int BrainDamage(bool reaches_brain) {
    const int damage = RollDice();
    return damage + (reaches_brain ? dice_.Roll(1, 10) : 0);
  }

  int DrainLife() {
    using enum Trait;
    const bool is_immune =
        target_.traits.HasAny({kUndead, kDemon, kWere}) ||
        (rules_.golems_resist_draining && target_.traits.HasAny({kGolem, kResistsDraining}));
    if (is_immune || !dice_.Happens(OneIn(3)) || IsNegated()) return RollDice();
    const int loss = monster_.level == 0 ? monster_.hp : dice_.Roll(2, 6);
    if (!Hurt(round_.target, loss, {Cause::kDraining, true}, play_)) return 0;
    monster_.max_hp -= loss;
    --monster_.level;
    play_.Tell(MonsterAltered{round_.target, monster_, Cause::kDraining});
    return 0;
  }

  int Sleep() {
    const bool is_shielded =
        rules_.sleep_needs_bare_touch && attack_.method == AttackMethod::kWeapon && contact_.weapon;
    const bool sleeps = !is_shielded && !round_.is_target_paralysed && !Resists() && !IsNegated();
    round_.is_target_paralysed |= sleeps;
    return sleeps || !rules_.sleep_needs_bare_touch ? RollDice() : 0;
  }

  int Wrap() {
    if (!rules_.wrapping_holds || target_.Is(Trait::kSticky)) return 0;
    if (!monster_.held && !dice_.Happens(OneIn(10))) return 0;
    Hold(round_.target, play_);
    return RollDice();
  }

  const Contact& contact_;
  const NaturalAttack& attack_;
  Round& round_;
  Play& play_;
  const MeleeRules& rules_;
  Dice& dice_;
  Monster& monster_;
  const Species& target_;
};

void DigestWhole(MonsterIndex index, Play& play) {
  const Hero& hero = play.hero;
  const Monster& monster = play.world.monsters[index];
  const SpeciesId species = monster.species;
  if (play.ruleset[species].Is(Trait::kRider)) {
    Die(Cause::kDigestion, play);
    return;
  }
  if (hero.Has(Power::kSlowDigestion)) return play.Refuse(Reason::kNoEffect, index);
  if (const Item* const amulet = WornBy(index, Slot::kAmulet, play.world);
      amulet != nullptr && amulet->type == play.ruleset.known_objects.amulet_of_life_saving)
    Destroy(*amulet, Cause::kDigestion, play);
  Hurt(index, monster.hp, {Cause::kDigestion, true}, play);
  if (species == play.ruleset.known_species.green_slime && !monster.IsAlive() &&
      !hero.Has(Power::kUnchanging)) {
    SetAffliction(Affliction::kSliming, play.ruleset.hero.melee.digested_slime_turns,
                  Cause::kDigestion, play);
  }
}

}  // namespace

bool CallsDemon(Play& play) {
  const Species& form = play.ruleset[play.hero.form_species()];
  return form.Is(Trait::kDemon) && !form.Is(Trait::kCallsNoDemons) &&
         play.hero.Worn(Slot::kWeapon) == nullptr &&
         play.dice.Happens(OneIn(play.ruleset.hero.melee.demon_call_one_in));
}

void HaveEffect(const Contact& contact, Round& round, Play& play) {
  Effect(contact, round, play).Apply();
}

bool CanEngulf(const NaturalAttack& attack, const Monster& target, const World& world) {
  constexpr int kTooFull = 1500;
  const Ruleset& ruleset = *world.ruleset;
  const Species& body = FightingBody(world);
  const Size size = ruleset[target.species].size;
  const bool by_size = ruleset.hero.melee.engulfing_goes_by_size;
  if (size >= Size::kHuge || (by_size && size > body.size && !body.Is(Trait::kWhirly)))
    return false;
  return world.hero.nutrition < kTooFull || (by_size && attack.type != kDigestion);
}

void Engulf(const NaturalAttack& attack, const Round& round, Play& play) {
  if (attack.type == kDigestion) return DigestWhole(round.target, play);
  const Species& target = play.ruleset[play.world.monsters[round.target].species];
  const bool is_mere_damp = round.form == play.ruleset.known_species.fog_cloud &&
                            target.traits.HasAny({Trait::kAmphibious, Trait::kBreathless}) &&
                            !target.Is(Trait::kFlaming);
  const bool is_harmless =
      attack.type == kBlinding || is_mere_damp ||
      (attack.type == kDrainEnergy && !play.ruleset.hero.melee.engulfing_drains_energy) ||
      ((IsElement(attack.type) || attack.type == kAcid) &&
       TargetResists(attack.type, round.target, play.world));
  if (is_harmless || (IsElement(attack.type) && play.dice.Happens(OneIn(2)))) return;
  Wound(round, play.dice.Roll(attack.dice, attack.sides), play);
}

void Explode(const NaturalAttack& attack, const Round& round, Play& play) {
  const Hero& hero = play.hero;
  if (IsElement(attack.type) && !TargetResists(attack.type, round.target, play.world))
    Wound(round, play.dice.Roll(attack.dice, attack.sides), play);
  if (!hero.dead && hero.form_species() == round.form)
    LoseHitPoints(hero.body().hp, Cause::kDamage, play);
}

void Wound(const Round& round, int64_t amount, Play& play) {
  if (amount > 0) Hurt(round.target, Bounded(amount), {Cause::kMelee, true}, play);
}

void Hold(MonsterIndex target, Play& play) {
  std::vector<Monster>& monsters = play.world.monsters;
  for (MonsterIndex index = 0; index < monsters.size(); ++index) {
    if (std::exchange(monsters[index].held, index == target) != (index == target))
      play.Tell(MonsterAltered{index, monsters[index], Cause::kHolding});
  }
}

}  // namespace polyrules
