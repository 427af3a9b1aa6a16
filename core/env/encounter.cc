#include "core/env/encounter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/analysis/advice/monster_blows.h"
#include "core/rules/apply.h"
#include "core/rules/hero/hunger.h"
#include "core/rules/hero/load.h"
#include "core/rules/hero/speed.h"
#include "core/rules/hero/stats.h"
#include "core/rules/melee/contact.h"
#include "core/rules/melee/strike.h"

namespace polyrules::env {
namespace {

// As movement points add up: speed 18 has one move and two by turns.
int MovesInTurn(double per_turn, int64_t turn) {
  // Every speed and share of it is a whole number of these.
  constexpr int64_t kPointsOfMove = int64_t{8} * kNormalSpeed;
  const int64_t points = std::llround(per_turn * kPointsOfMove);
  return static_cast<int>((turn % kPointsOfMove * points % kPointsOfMove + points) / kPointsOfMove);
}

// `strike`, with the foe's passive attack after each of the hero's.
bool StrikeOnce(Play& play) {
  const Monster& foe = play.world.monsters[kFoe];
  bool swallowed = false;
  for (Round round = BeginRound({kFoe}, play); !round.is_over && !play.hero.dead;) {
    Round ahead = round;
    const std::optional<Contact> contact = NextContact(ahead, play.world);
    const int hp = foe.hp;
    MakeNextAttack(round, play);
    if (!contact) continue;
    swallowed = contact->attack.type == DamageType::kDigestion && !foe.IsAlive();
    MakePassiveAttack(foe, foe.hp < hp, play);
    if (play.hero.form_species() != round.form) break;
  }
  Settle(play);
  return swallowed;
}

int HungerOfTurn(const World& world) {
  const Hero& hero = world.hero;
  const auto is_active = [&](const Item* ring) {
    return ring != nullptr &&
           (ring->enchantment != 0 || !(*world.ruleset)[ring->type].Is(Tag::kEnchantable));
  };
  const bool is_odd = world.turn % 2 == 1;
  const int64_t of_twenty = world.turn % 20;
  return static_cast<int>(std::ranges::count(
      std::array{BodyIs(world, Trait::kGetsHungry) && !hero.Has(Power::kSlowDigestion),
                 is_odd && hero.Has(Power::kRegeneration),
                 is_odd && PackWeight(world) > 0 && EncumbranceOf(world) >= Encumbrance::kStressed,
                 !is_odd && hero.Has(Power::kHunger), !is_odd && hero.Has(Power::kConflict),
                 of_twenty == 4 && is_active(hero.RingOn(Hand::kLeft)),
                 of_twenty == 8 && hero.Worn(Slot::kAmulet) != nullptr,
                 of_twenty == 12 && is_active(hero.RingOn(Hand::kRight)),
                 of_twenty == 16 && HasAmulet(world)},
      true));
}

}  // namespace

bool StrikeForTurn(Play& play) {
  const World& world = play.world;
  const SpeciesId body = play.hero.form_species();
  bool swallowed = false;
  for (int moves = MovesInTurn(MovesPerTurn(world), world.turn);
       moves > 0 && !play.hero.dead && !play.hero.IsHelpless() &&
       play.hero.form_species() == body && world.monsters[kFoe].IsAlive();
       --moves)
    swallowed = StrikeOnce(play);
  return swallowed;
}

void FinishTurn(bool is_engaged, Play& play) {
  const Monster& foe = play.world.monsters[kFoe];
  if (is_engaged) {
    const double speed = play.ruleset[foe.species].speed / double{kNormalSpeed};
    for (int moves = MovesInTurn(speed, play.world.turn);
         moves > 0 && foe.IsAlive() && !play.hero.dead; --moves)
      AttackHero(kFoe, play);
    Settle(play);
  }
  Apply(Wait{}, play);
  if (!play.hero.dead) PayNourishment(HungerOfTurn(play.world), Cause::kTime, play);
}

}  // namespace polyrules::env
