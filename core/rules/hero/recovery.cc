#include "core/rules/hero/recovery.h"

#include <algorithm>

#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

int HealthstoneBonus(const World& world) {
  int64_t bonus = 0;
  for (const Item& item : world.hero.pack) {
    if (item.type != world.ruleset->known_objects.healthstone) continue;
    const int good = item.IsBlessed() ? 2 : 1;
    bonus += int64_t{item.quantity} * (item.IsCursed() ? -2 : good);
  }
  return static_cast<int>(std::clamp<int64_t>(bonus, -kLargestStat, kLargestStat));
}

bool SleepsRestfully(const World& world) {
  return world.hero.Has(Power::kRestfulSleep) && world.hero.Has(Affliction::kUnconscious) &&
         world.ruleset->hero.time.restful_sleep_heals;
}

bool Regenerates(const World& world) {
  return world.hero.Has(Power::kRegeneration) || SleepsRestfully(world);
}

void HealBody(BodyKind which, int amount, Play& play) {
  const Hero& hero = play.hero;
  if (SuffersAdversity(play.world)) {
    const bool owed = hero.healing_is_owed;
    const bool odd = amount % 2 == 1;
    amount = amount / 2 + (odd && owed ? 1 : 0);
    SetCircumstance(Circumstance::kHealingIsOwed, owed != odd, play);
  }
  const Body& body = which == BodyKind::kForm ? hero.body() : hero.natural;
  if (amount > 0)
    Set(which, Stat::kHp, std::min(body.hp + amount, body.max_hp), Cause::kHealing, play);
}

int NaturalHealingThisTurn(Play& play) {
  const Hero& hero = play.hero;
  const int regeneration =
      (Regenerates(play.world) ? 1 : 0) + (SleepsRestfully(play.world) ? 1 : 0);
  if (hero.Is(Nature::kIncantifier)) return regeneration;
  const int bonus = HealthstoneBonus(play.world);
  const int level = hero.level + bonus;
  const int constitution = Effective(play.world, Attribute::kCon) + bonus;
  if (play.ruleset.hero.time.natural_healing == NaturalHealing::kByChance) {
    return regeneration + (play.dice.Happens(Percent(level + constitution)) ? 1 : 0);
  }
  if (level < 10) return play.world.turn % (42 / (hero.level + 2) + 1) == 0 ? 1 : regeneration;
  if (play.world.turn % 3 != 0) return regeneration;
  return constitution <= 12 ? 1 : std::min(play.dice.Between(1, constitution), level - 9);
}

void HealNaturalBody(Play& play) {
  const Body& natural = play.hero.natural;
  if (natural.hp >= natural.max_hp) return;
  HealBody(BodyKind::kNatural, NaturalHealingThisTurn(play), play);
}

bool IsOutOfWater(const World& world) {
  const Species& form = (*world.ruleset)[world.hero.form->species];
  const bool needs_no_air = form.Is(Trait::kBreathless) || world.hero.Has(Power::kMagicalBreathing);
  return form.symbol == kSeaMonsterClass &&
         !(needs_no_air && world.ruleset->hero.time.breathless_sea_monsters_heal);
}

void DryOut(Play& play) {
  const int hp = play.hero.form->hp;
  if (hp == 1) return;
  if (!play.ruleset.hero.time.sea_monsters_always_suffer) {
    if (play.hero.Has(Power::kRegeneration)) return;
    if (play.hero.Has(Power::kHalfPhysicalDamage) && play.world.turn % 2 == 1) return;
    const int luck = play.dice.Between(0, 7);
    if (!play.dice.Happens(Chance(hp - 1 - luck, hp))) return;
  }
  Set(Stat::kHp, hp - 1, Cause::kTime, play);
}

int EnergyThisTurn(bool stressed, Play& play) {
  const Hero& hero = play.hero;
  const TimeRules& rules = play.ruleset.hero.time;
  const bool wizard = hero.Is(Nature::kWizard);
  const bool every_turn = hero.Has(Power::kEnergyRegeneration);
  if (rules.energy_clock == 0) {
    if (stressed) return 0;
    constexpr int kPerPoint = 300;
    int rate = 9 * (hero.level + Effective(play.world, Attribute::kWis)) + (wizard ? 100 : 0) +
               (every_turn ? kPerPoint : 0);
    if (SuffersAdversity(play.world)) rate /= 3;
    return rate / kPerPoint + (play.dice.Happens(Chance(rate % kPerPoint, kPerPoint)) ? 1 : 0);
  }
  const int interval = (rules.energy_clock - hero.level) * (wizard ? 3 : 4) / 6;
  const bool on_the_clock =
      !stressed && !hero.Is(Nature::kIncantifier) && play.world.turn % interval == 0;
  if (!on_the_clock && !every_turn) return 0;
  const int most =
      (Effective(play.world, Attribute::kWis) + Effective(play.world, Attribute::kInt)) / 15 + 1;
  return play.dice.Between(
      1, most + (hero.Has(Power::kMagicalBreathing) ? rules.magical_breathing_energy : 0));
}

}  // namespace

bool StressMatters(const World& world) {
  const Hero& hero = world.hero;
  const TimeRules& rules = world.ruleset->hero.time;
  return (rules.stress_stops_energy && hero.energy < hero.max_energy) ||
         (rules.stress_stops_forms_healing && hero.form && hero.form->hp < hero.form->max_hp);
}

void RegainHitPoints(bool stressed, Play& play) {
  const Hero& hero = play.hero;
  const TimeRules& rules = play.ruleset.hero.time;
  if (!hero.form) return HealNaturalBody(play);
  if (IsOutOfWater(play.world)) return DryOut(play);
  if (hero.form->hp == hero.form->max_hp) {
    if (rules.natural_body_heals_in_a_form) HealNaturalBody(play);
  } else if (Regenerates(play.world) ||
             (play.world.turn % 20 == 0 && !(stressed && rules.stress_stops_forms_healing))) {
    HealBody(BodyKind::kForm, 1, play);
  }
}

void RegainEnergy(bool stressed, Play& play) {
  const Hero& hero = play.hero;
  if (hero.energy >= hero.max_energy) return;
  const int gain = EnergyThisTurn(stressed && play.ruleset.hero.time.stress_stops_energy, play);
  if (gain > 0)
    Set(Stat::kEnergy, std::min(hero.energy + gain, hero.max_energy), Cause::kTime, play);
}

}  // namespace polyrules
