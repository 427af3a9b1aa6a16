#include "core/analysis/advice/monster_blows.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/rules/hero/armor_class.h"
#include "core/rules/hero/stats.h"

namespace polyrules {
namespace {

using Chances = std::vector<double>;  // By amount.

constexpr int kAimSides = 20;  // And one more for each earlier attack.
constexpr int kBestArmorClass = -128;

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

// One roll serves all the attacks of a move.
int RollMonsterAim(int level, int armor_class, const Hero& hero, Dice& dice) {
  const int armor = armor_class >= 0 ? armor_class : -dice.Between(1, -armor_class);
  return std::max(1, 10 + armor + level + (hero.IsHelpless() ? 4 : 0));
}

Odds OddsOfLanding(int aim, int earlier_attacks) {
  return Chance(aim - 1, kAimSides + earlier_attacks);
}

int RollBlow(const NaturalAttack& attack, int armor_class, const Hero& hero, Dice& dice) {
  if (attack.dice == 0 || attack.sides == 0 || IsResisted(attack.type, hero)) return 0;
  int damage = dice.Roll(attack.dice, attack.sides);
  if (armor_class < 0) damage = std::max(1, damage - dice.Between(1, -armor_class));
  return PhysicalDamage(damage, hero);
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
  // A hug needs no roll, but only follows two hits.
  std::array<Chances, 3> by_hits_in_a_row = {nothing};
  for (int i = 0; i < std::ssize(blows); ++i) {
    if (blows[i].empty()) continue;
    const std::array<Chances, 3> before = std::exchange(by_hits_in_a_row, {});
    for (int hits = 0; hits <= 2; ++hits) {
      double lands = OddsOfLanding(aim, i).probability();
      if (species.attacks[i].method == AttackMethod::kHug) lands = hits == 2 ? 1 : 0;
      AddSum(before[hits], nothing, 1 - lands, by_hits_in_a_row[0]);
      AddSum(before[hits], blows[i], lands, by_hits_in_a_row[std::min(hits + 1, 2)]);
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
  const int armor_class = std::max(ArmorClass(world), kBestArmorClass);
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

}  // namespace polyrules
