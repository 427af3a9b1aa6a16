#include "core/rules/hero/engineer.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/alignment.h"
#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/form.h"
#include "core/rules/hero/lycanthropy.h"
#include "core/rules/hero/polymorph.h"
#include "core/rules/hero/sources.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

bool IsNegated(Play& play) {
  Cancellation cancellation;
  for (const Item& item : play.hero.pack) cancellation.Add(play.ruleset, item);
  if (play.hero.Has(Power::kProtection) && play.ruleset.bodies.protection_cancels_magic)
    cancellation.AddProtection();
  const bool negated = play.dice.Happens(NegationOdds(play.ruleset, cancellation.level()));
  if (negated) play.Refuse(Reason::kMagicCancellation);
  return negated;
}

// What armour class takes off the claw's damage.
int Deflection(Play& play) {
  const int armor_class = ArmorClass(play.world);
  if (play.ruleset.bodies.engineer == Engineer::kIrresistible) {
    return armor_class < -10 ? play.dice.Roll(1, (-10 - armor_class) / 5 + 1) : 0;
  }
  const int roll = armor_class < 0 ? play.dice.Roll(1, -armor_class) : 0;
  return SuffersAdversity(play.world) ? roll / 3 : roll;
}

// The place of the attack that answers a blow, or else that past the last.
size_t PassiveIndex(const Species& body) {
  const auto answers = [](const NaturalAttack& attack) {
    return attack.kind == "passive" || attack.kind == "death-blast";
  };
  return std::ranges::find_if(body.attacks, answers) - body.attacks.begin();
}

NaturalAttack AttackAt(const Species& body, size_t index) {
  return index < body.attacks.size() ? body.attacks[index] : NaturalAttack();
}

void DrawHeat(const Species& struck, const NaturalAttack& attack, Play& play) {
  const Form& form = *play.hero.form;
  const bool slowly = play.ruleset.bodies.passives_grow_slowly;
  const int dice = attack.dice > 0 ? attack.dice : struck.level / (slowly ? 5 : 1) + 1;
  const int gain = play.dice.AsOneRoll([&] {
    const int roll = play.dice.Roll(dice, attack.sides);
    return (roll +
            (play.ruleset.bodies.engineer == Engineer::kResistible ? play.dice.Between(0, 1) : 0)) /
           2;
  });
  const int hp = Bounded(int64_t{form.hp} + gain);
  Set(Stat::kMaxHp, std::max(form.max_hp, hp), Cause::kCounterattack, play);
  Set(Stat::kHp, hp, Cause::kCounterattack, play);

  const bool splits = form.max_hp > 8 * (play.ruleset[form.species].level + 1) && form.hp > 1 &&
                      !play.world.extinct.Has(form.species) &&
                      (!slowly || play.dice.Happens(OneIn(25)));
  if (!splits) return;
  Set(Stat::kHp, form.hp - form.hp / 2, Cause::kCounterattack, play);
  Set(Stat::kMaxHp, form.max_hp - form.max_hp / 2, Cause::kCounterattack, play);
}

void Counterattack(SpeciesId struck_as, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const Hero& hero = play.hero;
  const Species& struck = ruleset[struck_as];
  const size_t index = PassiveIndex(struck);
  const NaturalAttack old = AttackAt(struck, index);
  if (old.damage == "stoning") {
    play.Tell(AttackMade{old.kind, Blow::kStonesTarget});
    const Species& engineer = ruleset[ruleset.known_species.genetic_engineer];
    return AdjustAlignment(Worth(engineer, /*peaceful=*/false, PresentAlignment(play.world)),
                           Cause::kKilling, play);
  }
  if (!hero.form || old.damage == "acid" || old.damage == "disenchant") return;
  const NaturalAttack now = AttackAt(ruleset[hero.form->species], index);
  const bool explodes = now.kind == "death-blast" && now.damage == "physical";
  if ((!explodes && now.damage != "cold") || !play.dice.Happens(Chance(2, 3))) return;
  play.Tell(AttackMade{now.kind, Blow::kMade});
  if (explodes) return ForceBack(Cause::kCounterattack, play);
  DrawHeat(struck, old, play);
}

void Wound(int roll, SpeciesId struck_as, Play& play) {
  const int damage = play.dice.AsOneRoll(
      [&] { return PhysicalDamage(std::max(1, roll - Deflection(play)), play.hero); });
  LoseHitPoints(damage, Cause::kMonster, play);
  if (!play.hero.dead) Counterattack(struck_as, play);
}

void ResistibleClaw(Play& play) {
  const Hero& hero = play.hero;
  const int roll = play.dice.Roll(1, kEngineerClawSides);
  if (PhysicalDamage(roll, hero) >= hero.body().hp || IsNegated(play))
    return Wound(roll, hero.form_species(), play);
  if (IsShielded(play)) return;
  if (!hero.IsLycanthropic()) return Polymorph(play);
  if (hero.form_species() != hero.beast) return WereChange(play, /*attacked=*/true);
  LeaveWereForm(Cause::kPolymorph, play, /*attacked=*/true);
}

}  // namespace

void EngineerClaw(Play& play) {
  const Hero& hero = play.hero;
  if (play.ruleset.bodies.engineer == Engineer::kResistible) {
    play.reprieve_is_open = HasReprieve(play.world);
    ResistibleClaw(play);
    play.reprieve_is_open = false;
    return;
  }
  const SpeciesId struck_as = hero.form ? hero.form->species : hero.race->species;
  if (!IsNegated(play) && !IsShielded(play)) Polymorph(play);
  if (!hero.dead) Wound(play.dice.Roll(1, kEngineerClawSides), struck_as, play);
}

}  // namespace polyrules
