#include "core/analysis/advice/melee_rating.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/analysis/advice/saviour.h"
#include "core/rules/hero/speed.h"
#include "core/rules/melee/contact.h"
#include "core/rules/melee/strike.h"

namespace polyrules {
namespace {

// What an attack does owes nothing to the damage before it, unless that has killed. So each attack
// is enumerated once against the unhurt foe, and the damage is added up apart.
struct Midway {
  Round round;
  Monster foe;
  std::vector<double> chances;  // By the damage so far, which the foe has survived.
};

class RoundFold {
 public:
  RoundFold(World start, BudgetedEnumerator& enumerator, MeleeRating& rating)
      : start_(std::move(start)),
        hp_(start_.monsters[0].hp),
        enumerator_(enumerator),
        rating_(rating) {}

  void Fold(const Round& round) {
    next_ = {{round, start_.monsters[0], {1}}};
    while (!next_.empty() && !enumerator_.is_spent()) {
      for (const Midway& from : std::exchange(next_, {})) Advance(from);
    }
  }

 private:
  void Advance(const Midway& from) {
    start_.monsters[0] = from.foe;
    Round round;
    enumerator_.Run(
        2 + std::ssize(from.chances) / 32,
        [&](Dice& dice) {
          world_ = start_;
          round = from.round;
          Play play(world_, dice);
          MakeNextAttack(round, play);
        },
        [&](double probability) { Count(from, round, probability); });
  }

  void Count(const Midway& from, const Round& round, double probability) {
    Monster foe = world_.monsters[0];
    const int damage = foe.slain_by_hero ? hp_ : foe.species == from.foe.species ? hp_ - foe.hp : 0;
    const bool is_fatal = world_.hero.dead || world_.hero.Has(Affliction::kStoning) ||
                          world_.hero.Has(Affliction::kSliming);
    const size_t survivors = std::min<size_t>(from.chances.size(), hp_ - damage);
    for (size_t i = 0; i < from.chances.size(); ++i)
      rating_.damage_per_round +=
          probability * from.chances[i] * std::min(damage, hp_ - static_cast<int>(i));
    if (is_fatal)
      rating_.death += probability * std::reduce(from.chances.begin(), from.chances.end());
    if (is_fatal) return;
    for (size_t i = round.is_over ? 0 : survivors; i < from.chances.size(); ++i) {
      const size_t dealt = std::min<size_t>(i + damage, hp_);
      rating_.damage.resize(std::max(rating_.damage.size(), dealt + 1));
      rating_.damage[dealt] += probability * from.chances[i];
    }
    if (round.is_over || survivors == 0) return;

    foe.hp = hp_;
    foe.max_hp = from.foe.max_hp;
    auto to = std::ranges::find_if(
        next_, [&](const Midway& known) { return known.round == round && known.foe == foe; });
    if (to == next_.end()) to = next_.insert(to, {round, foe});
    to->chances.resize(std::max(to->chances.size(), survivors + damage));
    for (size_t i = 0; i < survivors; ++i) to->chances[i + damage] += probability * from.chances[i];
  }

  World start_;
  int hp_;
  BudgetedEnumerator& enumerator_;
  MeleeRating& rating_;
  World world_;
  std::vector<Midway> next_;
};

}  // namespace

MeleeRating RateMelee(World world, const Foe& foe, BudgetedEnumerator& enumerator) {
  MeleeRating rating{.rounds_per_turn = MovesPerTurn(world)};
  // There is no second round.
  if (FightingBody(world).Has(AttackMethod::kExplode))
    rating.rounds_per_turn = std::min(rating.rounds_per_turn, 1.0);
  Dice unused(0, 0);
  Play play(world, unused);
  Round round = BeginRound({Introduce(foe, world)}, play);
  if (round.is_over) return rating;

  // The rest bears only on the aim, which is settled now, and would make each replay dear.
  std::erase_if(world.hero.pack, [](const Item& item) { return item.slot == Slot::kNone; });
  world.hero.afflictions[Index(Affliction::kStoning)] =
      world.hero.afflictions[Index(Affliction::kSliming)] = 0;
  world.hero.eaten.clear();
  RemoveSaviour(world);
  world.piles.assign(1, {});
  world.monsters.clear();
  world.monster_items.clear();
  if (std::ranges::none_of(world.hero.pack, &Item::content_count)) world.contents.clear();
  round.target = Introduce(foe, world);
  enumerator.Want({});
  RoundFold(std::move(world), enumerator, rating).Fold(round);
  return rating;
}

}  // namespace polyrules
