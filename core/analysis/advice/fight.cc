#include "core/analysis/advice/fight.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/analysis/advice/foe.h"
#include "core/analysis/advice/melee_rating.h"
#include "core/analysis/advice/monster_blows.h"

namespace polyrules {
namespace {

constexpr double kLongestFight = 300;
constexpr double kNegligibleChance = 1e-12;

// The damage that one side has taken, while it still stands. Neither side's blows depend on its
// wounds, so the two are independent.
class Wounds {
 public:
  Wounds(int64_t hp, std::vector<double> damage) : hp_(hp), damage_(std::move(damage)) {}

  // Takes one more round, and returns the steps that that cost.
  int64_t Suffer() {
    const int64_t size = std::min(hp_ - least_, std::ssize(chances_) + std::ssize(damage_));
    next_.assign(size, 0);
    for (int64_t amount = 0; amount < std::min(size, std::ssize(damage_)); ++amount) {
      const double chance = damage_[amount];
      const int64_t count = chance == 0 ? 0 : std::min(size - amount, std::ssize(chances_));
      for (int64_t i = 0; i < count; ++i) next_[amount + i] += chance * chances_[i];
    }
    // Without its tails, the work doesn't grow with the hit points.
    const auto matters = [](double chance) { return chance > kNegligibleChance; };
    while (!next_.empty() && !matters(next_.back())) next_.pop_back();
    const auto first = std::ranges::find_if(next_, matters);
    least_ += first - next_.begin();
    chances_.assign(first, next_.end());
    standing_ = std::accumulate(chances_.begin(), chances_.end(), 0.0);
    return 1 + size * std::ssize(damage_) / 128;
  }

  double standing() const { return standing_; }

  // The mean, in which having fallen counts as none.
  double HitPointsLeft() const {
    double left = 0;
    for (int64_t i = 0; i < std::ssize(chances_); ++i)
      left += chances_[i] * static_cast<double>(hp_ - least_ - i);
    return left;
  }

 private:
  int64_t hp_;
  std::vector<double> damage_;
  int64_t least_ = 0;  // The damage of chances_[0].
  std::vector<double> chances_ = {1};
  std::vector<double> next_;
  double standing_ = 1;
};

int64_t HitPointsBeforeDeath(const Hero& hero) {
  const bool changes_back = hero.form && !hero.Has(Power::kUnchanging);
  return int64_t{hero.body().hp} + (changes_back ? hero.natural.hp : 0);
}

// The turn of a side's next round, after `made` of them.
double TurnOfRound(int made, double per_turn) {
  return per_turn > 0 ? (made + 1) / per_turn : kLongestFight + 1;
}

}  // namespace

FightRating RateFight(const World& world, SpeciesId species, BudgetedEnumerator& enumerator) {
  const Foe foe = FoeOfSpecies(species, world);
  const MeleeRating melee = RateMelee(world, foe, enumerator);
  const double rounds_per_turn = melee.damage_per_round > 0 ? melee.rounds_per_turn : 0;
  const double moves_per_turn = (*world.ruleset)[species].speed / double{kNormalSpeed};
  const int64_t hp = HitPointsBeforeDeath(world.hero);
  Wounds hero(hp, DamageOfMove(foe.monster, world, enumerator));
  // A round that kills the hero is missing from these chances, and so also ends the fight.
  Wounds monster(foe.monster.hp, melee.damage);
  const double kill_or_wound = std::accumulate(melee.damage.begin(), melee.damage.end(), 0.0);

  double won = 0;
  double hp_left = 0;
  double turn = 0;
  FightRating rating;
  for (int rounds = 0, moves = 0; turn < kLongestFight && !enumerator.is_spent();) {
    const double going_on = hero.standing() * monster.standing();
    if (going_on < kNegligibleChance) break;
    const double next_move = TurnOfRound(moves, moves_per_turn);
    const double next = std::min({next_move, TurnOfRound(rounds, rounds_per_turn), kLongestFight});
    rating.turns += going_on * (next - std::exchange(turn, next));
    if (next == next_move) {
      ++moves;
      enumerator.Charge(hero.Suffer());
    } else if (next < kLongestFight) {
      ++rounds;
      const double before = monster.standing();
      enumerator.Charge(monster.Suffer());
      const double killed = std::max(0.0, before * kill_or_wound - monster.standing());
      won += killed * hero.standing();
      hp_left += killed * hero.HitPointsLeft();
    }
  }
  rating.death = std::clamp(1 - won, 0.0, 1.0);
  rating.hp_lost = std::max(0.0, static_cast<double>(hp) - hp_left);
  return rating;
}

}  // namespace polyrules
