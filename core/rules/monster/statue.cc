#include "core/rules/monster/statue.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/alignment.h"
#include "core/rules/monster/attitude.h"
#include "core/rules/monster/belongings.h"
#include "core/rules/monster/death.h"
#include "core/rules/monster/dressing.h"
#include "core/rules/monster/generation.h"
#include "core/rules/monster/reshape.h"
#include "core/rules/monster/shifting.h"

namespace polyrules {
namespace {

bool KeepsItsSelf(const Monster& monster, const Ruleset& ruleset) {
  const Species& form = ruleset[monster.species];
  if (ruleset.monsters.revival != Revival::kMostlyNew)
    return !form.Is(Trait::kRevivesAsZombie) && !form.Is(Trait::kGolem);
  return monster.IsTame() || monster.original_species == ruleset.known_species.shopkeeper ||
         form.Is(Trait::kUnique) || form.Is(Trait::kRevives) || form.Is(Trait::kRevivesAsItWas);
}

Monster Replacement(const Monster& statue, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  const Species& form = ruleset[statue.species];
  const KnownSpecies& known = ruleset.known_species;
  if (ruleset.monsters.revival != Revival::kMostlyNew) {
    Monster flesh =
        NewMonster(form.Is(Trait::kGolem) ? known.flesh_golem : known.human_zombie, play);
    if (ruleset.monsters.revival == Revival::kAsItWasOrStronger) flesh.sex = statue.sex;
    return flesh;
  }
  if (!form.Is(Trait::kQuestGuardian)) {
    Monster monster = NewMonster(statue.species, play);
    monster.peaceful = RollPeaceful(form, play);
    monster.worth = Worth(form, monster.peaceful, PresentAlignment(play.world));
    return monster;
  }
  Monster impostor = NewMonster(ruleset.known_species.doppelganger, play);
  if (impostor.IsShifter()) Reshape(impostor, statue.species, play);
  return impostor;
}

int HitPointsPerLevel(const Species& species, Play& play) {
  if (species.Is(Trait::kGolem)) return species.golem_hp / species.level;
  if (species.level > kHighestLevel) return play.dice.Between(5, 8);
  if (species.Is(Trait::kAdultDragon) && !play.ruleset.bodies.hit_dice_go_by_size) {
    return play.dice.Between(4, 8);
  }
  return play.dice.Roll(1, HitDieSides(play.ruleset, species));
}

// A revived monster is at least as strong as a new one that stands in for it.
void MatchStandIn(Monster& monster, Play& play) {
  Monster stand_in = NewMonster(monster.species, play);
  const Species& form = play.ruleset[stand_in.species];
  const int level = stand_in.level < form.level ? play.dice.Between(1, form.level + 1) : 0;
  if (level > stand_in.level) monster.level = level;
  if (!play.dice.Wants(Detail::kMonsterHitPoints)) return;
  stand_in.max_hp += play.dice.Total(std::max(0, level - stand_in.level),
                                     [&](int) { return HitPointsPerLevel(form, play); });
  monster.max_hp =
      std::max({monster.max_hp, stand_in.max_hp, play.ruleset[monster.species].level + 1});
}

void ReviveAsItWas(Monster& monster, Play& play) {
  const MonsterRules& rules = play.ruleset.monsters;
  if (rules.revival == Revival::kAsItWasOrStronger) MatchStandIn(monster, play);
  if (rules.changes_are_temporary) {
    // The game hands over a stand-in's timer, and adds the turn counter by mistake.
    const int timer = NewMonster(monster.species, play).turns_left;
    if (timer > 0) monster.turns_left = Bounded(timer + play.world.turn);
  }
  monster.condition = Condition::kAlive;
  monster.hp = monster.max_hp;
  ShakeTameness(monster, play);
}

}  // namespace

void Perform(const StoneToFlesh& action, Play& play) {
  const MonsterIndex index = action.monster;
  std::vector<Monster>& monsters = play.world.monsters;
  if (index >= monsters.size() || monsters[index].condition != Condition::kStatue) {
    return play.Refuse(Reason::kNoStatue, index);
  }
  Monster& monster = monsters[index];
  const bool mostly_new = play.ruleset.monsters.revival == Revival::kMostlyNew;
  if (!mostly_new && play.dice.Happens(OneIn(50))) return play.Refuse(Reason::kResisted, index);
  const Species& form = play.ruleset[monster.species];
  if (form.Is(Trait::kVegetarian) && (mostly_new || !form.Is(Trait::kGolem))) {
    monster.condition = Condition::kMeat;
    play.Tell(MonsterAltered{index, monster, Cause::kStoneToFlesh});
    return DropEverything(index, play);
  }
  if (play.world.genocided.Has(monster.species)) return play.Refuse(Reason::kGenocided, index);

  if (KeepsItsSelf(monster, play.ruleset)) {
    ReviveAsItWas(monster, play);
  } else {
    Monster replacement = Replacement(monster, play);
    if (play.world.genocided.Has(replacement.original_species)) {
      return play.Refuse(Reason::kGenocided, index);
    }
    replacement.distance = monster.distance;
    monster = replacement;
  }
  play.Tell(MonsterRevived{index, monster, Cause::kStoneToFlesh});
  if (!mostly_new) FollowProtection(index, play);
  DressFromScratch(index, play);
  if (form.Is(Trait::kUnique) && play.hero.Is(Nature::kArcheologist)) {
    AdjustAlignment(-play.ruleset.monsters.historic_statue_costs, Cause::kStoneToFlesh, play);
    AddSins(1, Cause::kStoneToFlesh, play);
  }
}

}  // namespace polyrules
