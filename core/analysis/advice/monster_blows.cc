#include "core/analysis/advice/monster_blows.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/stats.h"
#include "core/rules/monster/death.h"

namespace polyrules {
namespace {

using Chances = std::vector<double>;  // By amount.

constexpr int kAimSides = 20;  // And one more for each earlier attack.
constexpr int kBestArmorClass = -128;
constexpr int kHitsBeforeHug = 2;
constexpr char kEyeClass = 'e';

bool IsBlow(AttackMethod method) {
  using enum AttackMethod;
  return method != kOther && method != kExplode && method != kGaze && method != kCast;
}

bool IsResisted(DamageType type, const Hero& hero) {
  return (type == DamageType::kFire && hero.Has(Power::kFireResistance)) ||
         (type == DamageType::kCold && hero.Has(Power::kColdResistance)) ||
         (type == DamageType::kShock && hero.Has(Power::kShockResistance)) ||
         (type == DamageType::kAcid && hero.Has(Power::kAcidResistance));
}

bool IsElemental(DamageType type) {
  using enum DamageType;
  return EnumSet{kFire, kCold, kShock, kAcid}.Has(type);
}

int ArmorClassUnderAttack(const World& world) {
  return std::max(ArmorClass(world), kBestArmorClass);
}

// One roll serves all the attacks of a move.
int RollMonsterAim(int level, int armor_class, const Hero& hero, Dice& dice) {
  const int armor = armor_class >= 0 ? armor_class : -dice.Between(1, -armor_class);
  return std::max(1, 10 + armor + level + (hero.IsHelpless() ? 4 : 0));
}

// A hug needs no roll, but only follows hits.
Odds OddsOfLanding(const NaturalAttack& attack, int aim, int earlier_attacks, int hits_in_a_row) {
  if (attack.method == AttackMethod::kHug)
    return Chance(hits_in_a_row >= kHitsBeforeHug ? 1 : 0, 1);
  return Chance(aim - 1, kAimSides + earlier_attacks);
}

int RollBlow(const NaturalAttack& attack, int armor_class, const Hero& hero, Dice& dice) {
  if (attack.dice == 0 || attack.sides == 0 || IsResisted(attack.type, hero)) return 0;
  int damage = dice.Roll(attack.dice, attack.sides);
  if (armor_class < 0) damage = std::max(1, damage - dice.Between(1, -armor_class));
  return PhysicalDamage(damage, hero);
}

// Null if it has none.
const NaturalAttack* ExplosionOf(const Species& species) {
  const auto found =
      std::ranges::find(species.attacks, AttackMethod::kExplode, &NaturalAttack::method);
  return found == species.attacks.end() ? nullptr : &*found;
}

// The dice of a light are turns of an affliction, and no damage.
int RollExplosion(const NaturalAttack& attack, const World& world, Dice& dice) {
  if (!IsElemental(attack.type) || IsResisted(attack.type, world.hero)) return 0;
  const int damage = dice.Roll(attack.dice, attack.sides);
  const bool ducks = dice.Happens(Chance(Effective(world, Attribute::kDex) - 1, 20));
  return PhysicalDamage(ducks ? (damage + 1) / 2 : damage, world.hero);
}

void HurtHeroBy(int damage, Play& play) {
  if (damage > 0) LoseHitPoints(damage, Cause::kMonster, play);
}

void ExplodeAtHero(const NaturalAttack& attack, MonsterIndex index, Play& play) {
  if (attack.type == DamageType::kBlinding && !IsBlind(play.world))
    Prolong(Affliction::kBlind, play.dice.Roll(attack.dice, attack.sides), Cause::kMonster, play);
  HurtHeroBy(RollExplosion(attack, play.world, play.dice), play);
  Kill(index, {Cause::kExplosion}, play);
}

void DealBlows(const Monster& monster, Play& play) {
  const std::vector<NaturalAttack>& attacks = play.ruleset[monster.species].attacks;
  const int aim =
      RollMonsterAim(monster.level, ArmorClassUnderAttack(play.world), play.hero, play.dice);
  for (int i = 0, hits = 0; i < std::ssize(attacks) && !play.hero.dead; ++i) {
    if (!IsBlow(attacks[i].method)) continue;
    hits = play.dice.Happens(OddsOfLanding(attacks[i], aim, i, hits)) ? hits + 1 : 0;
    // A blow may end the form, and the next then meets another armour class.
    if (hits > 0)
      HurtHeroBy(RollBlow(attacks[i], ArmorClassUnderAttack(play.world), play.hero, play.dice),
                 play);
  }
}

bool CanBeFrozenBy(const Species& species, const World& world) {
  const bool is_gaze = species.symbol == kEyeClass;
  return !world.hero.Wears(world.ruleset->known_objects.ring_of_free_action) &&
         !(is_gaze && IsBlind(world));
}

Chances ChancesOfRoll(absl::FunctionRef<int(Dice&)> roll, BudgetedEnumerator& enumerator) {
  Chances chances;
  size_t amount = 0;
  enumerator.Run(
      1, [&](Dice& dice) { amount = roll(dice); },
      [&](double probability) {
        chances.resize(std::max(chances.size(), amount + 1));
        chances[amount] += probability;
      });
  return chances;
}

// Adds `weight` times the distribution of the sum of two amounts.
void AddSum(const Chances& first, const Chances& second, double weight, Chances& total) {
  if (first.empty() || second.empty() || weight == 0) return;
  total.resize(std::max(total.size(), first.size() + second.size() - 1));
  for (size_t i = 0; i < first.size(); ++i) {
    for (size_t j = 0; j < second.size(); ++j) total[i + j] += weight * first[i] * second[j];
  }
}

// `blows` has the damage of each attack that lands, and nothing for one that is no blow.
Chances DamageAtAim(const Species& species, const std::vector<Chances>& blows, int aim) {
  const Chances nothing = {1};
  std::array<Chances, kHitsBeforeHug + 1> by_hits_in_a_row = {nothing};
  for (int i = 0; i < std::ssize(blows); ++i) {
    if (blows[i].empty()) continue;
    const auto before = std::exchange(by_hits_in_a_row, {});
    for (int hits = 0; hits <= kHitsBeforeHug; ++hits) {
      const double lands = OddsOfLanding(species.attacks[i], aim, i, hits).probability();
      AddSum(before[hits], nothing, 1 - lands, by_hits_in_a_row[0]);
      AddSum(before[hits], blows[i], lands, by_hits_in_a_row[std::min(hits + 1, kHitsBeforeHug)]);
    }
  }
  Chances total;
  for (const Chances& part : by_hits_in_a_row) AddSum(part, nothing, 1, total);
  return total;
}

}  // namespace

std::vector<double> DamageOfMove(const Monster& monster, const World& world,
                                 BudgetedEnumerator& enumerator) {
  const Species& species = (*world.ruleset)[monster.species];
  const int armor_class = ArmorClassUnderAttack(world);
  std::vector<Chances> blows;
  for (const NaturalAttack& attack : species.attacks) {
    const auto roll = [&](Dice& dice) { return RollBlow(attack, armor_class, world.hero, dice); };
    blows.push_back(IsBlow(attack.method) ? ChancesOfRoll(roll, enumerator) : Chances());
  }
  const int sure_aim = kAimSides + static_cast<int>(blows.size());
  const Chances aims = ChancesOfRoll(
      [&](Dice& dice) {
        return std::min(RollMonsterAim(monster.level, armor_class, world.hero, dice), sure_aim);
      },
      enumerator);
  Chances total;
  for (int aim = 0; aim < std::ssize(aims); ++aim) {
    if (aims[aim] > 0) AddSum(DamageAtAim(species, blows, aim), {1}, aims[aim], total);
  }
  return total;
}

double MeanDamageOfTurn(const Monster& monster, const World& world,
                        BudgetedEnumerator& enumerator) {
  const Species& species = (*world.ruleset)[monster.species];
  const NaturalAttack* const explosion = ExplosionOf(species);
  const auto explode = [&](Dice& dice) { return RollExplosion(*explosion, world, dice); };
  const Chances chances = explosion != nullptr ? ChancesOfRoll(explode, enumerator)
                                               : DamageOfMove(monster, world, enumerator);
  double mean = 0;
  for (int amount = 0; amount < std::ssize(chances); ++amount) mean += amount * chances[amount];
  return explosion != nullptr ? mean : mean * species.speed / kNormalSpeed;
}

bool AttacksInMelee(const Species& species) {
  return std::ranges::any_of(species.attacks, [](const NaturalAttack& attack) {
    return (IsBlow(attack.method) || attack.method == AttackMethod::kExplode) && attack.dice > 0 &&
           attack.sides > 0;
  });
}

void AttackHero(MonsterIndex index, Play& play) {
  const Monster& monster = play.world.monsters[index];
  play.reprieve_is_open = HasReprieve(play.world);
  if (const NaturalAttack* const explosion = ExplosionOf(play.ruleset[monster.species])) {
    ExplodeAtHero(*explosion, index, play);
  } else {
    DealBlows(monster, play);
  }
  play.reprieve_is_open = false;
}

void MakePassiveAttack(const Monster& monster, bool was_hit, Play& play) {
  const Species& species = play.ruleset[monster.species];
  const auto passive = std::ranges::find(species.attacks, "passive", &NaturalAttack::kind);
  if (passive == species.attacks.end() || play.hero.dead) return;
  const bool acts = passive->type == DamageType::kAcid
                        ? was_hit && play.dice.Happens(OneIn(2))
                        : monster.IsAlive() && play.dice.Happens(Chance(2, 3));
  if (!acts) return;
  const int roll =
      play.dice.Roll(passive->dice > 0 ? passive->dice : monster.level + 1, passive->sides);
  if (IsElemental(passive->type) && !IsResisted(passive->type, play.hero)) HurtHeroBy(roll, play);
  if (passive->type == DamageType::kParalysis && CanBeFrozenBy(species, play.world)) {
    SetAffliction(Affliction::kParalysed,
                  std::max(roll, play.hero.TurnsLeft(Affliction::kParalysed)), Cause::kMonster,
                  play);
  }
}

}  // namespace polyrules
