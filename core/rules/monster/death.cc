#include "core/rules/monster/death.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/hero/death.h"
#include "core/rules/hero/stats.h"
#include "core/rules/monster/belongings.h"
#include "core/rules/monster/blame.h"
#include "core/rules/monster/change.h"
#include "core/rules/monster/choice.h"
#include "core/rules/monster/steed.h"

namespace polyrules {
namespace {

// A monster with a timer returns to its original species, at half its hit points.
bool Reverts(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (std::exchange(monster.turns_left, 0) == 0) return false;
  if (!DirectedChange(index, monster.original_species, Cause::kReverting, play)) return false;
  monster.hp = monster.max_hp / 2;
  if (monster.hp > 0) play.Tell(MonsterRevived{index, monster, Cause::kReverting});
  return monster.hp > 0;
}

bool IsSavedByAmulet(MonsterIndex index, Play& play) {
  const Ruleset& ruleset = play.ruleset;
  Monster& monster = play.world.monsters[index];
  const Item* const amulet = WornBy(index, Slot::kAmulet, play.world);
  if (amulet == nullptr || amulet->type != ruleset.known_objects.amulet_of_life_saving) {
    return false;
  }
  if (ruleset[monster.species].Is(Trait::kNonliving) && !IsVampireShifter(ruleset, monster)) {
    return false;
  }
  const bool works = LifeSavingWorks(*amulet, play);
  Destroy(*amulet, Cause::kLifeSaving, play);
  if (!works || play.world.genocided.Has(monster.species)) return false;

  if (ruleset.monsters.life_saving_raises_maximum) {
    monster.max_hp = std::max({monster.max_hp, 10, monster.level + 1});
  }
  monster.hp = monster.max_hp;
  monster.busy_turns = 0;
  ShakeTameness(monster, play);
  play.Tell(MonsterRevived{index, monster, Cause::kLifeSaving});
  return true;
}

// A shifter in another form returns to its own, at full hit points.
bool IsUnmasked(MonsterIndex index, Cause cause, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (monster.species == monster.true_species || play.world.genocided.Has(monster.true_species)) {
    return false;
  }
  monster.hp = monster.max_hp;
  return DirectedChange(index, monster.true_species, cause, play);
}

bool RisesAsVampire(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  if (!IsVampireShifter(play.ruleset, monster) || !IsUnmasked(index, Cause::kVampireRising, play)) {
    return false;
  }
  monster.true_species = SpeciesId::kNone;
  play.Tell(MonsterRevived{index, monster, Cause::kVampireRising});
  return true;
}

// A shifter or werecreature counts as its true or human species.
SpeciesId SpeciesInDeath(const Monster& monster, const Ruleset& ruleset) {
  if (monster.IsShifter()) return monster.true_species;
  const Species& form = ruleset[monster.species];
  return form.other_variant == SpeciesId::kNone || form.Is(Trait::kHumanVariant)
             ? monster.species
             : form.other_variant;
}

void Shatter(MonsterIndex index, Play& play) {
  if (!play.dice.Wants(Detail::kDroppedGlass)) return;
  for (int pieces = play.dice.Roll(2, 4); pieces > 0; --pieces) {
    Leave(play.world.NewItem(
              play.dice.Pick<ObjectId>(play.ruleset.lotteries.worthless_glass.tickets())),
          index, play);
  }
}

bool ResistsElement(std::string_view damage, const Hero& hero) {
  return (damage == "fire" && hero.Has(Power::kFireResistance)) ||
         (damage == "cold" && hero.Has(Power::kColdResistance)) ||
         (damage == "shock" && hero.Has(Power::kShockResistance));
}

void ExplodeInDeath(const Species& species, Play& play) {
  const auto blast = std::ranges::find(species.attacks, "death-blast", &NaturalAttack::kind);
  if (blast == species.attacks.end()) return;
  if (blast->damage == "fire") SetAffliction(Affliction::kSliming, 0, Cause::kExplosion, play);
  if (ResistsElement(blast->damage, play.hero)) return play.Refuse(Reason::kImmune);
  const int roll = play.dice.Roll(blast->dice, blast->sides);
  LoseHitPoints(blast->damage == "physical" ? PhysicalDamage(roll, play.hero) : roll,
                Cause::kExplosion, play);
}

void DieForGood(MonsterIndex index, Killer killer, Condition remains, Play& play) {
  Monster& monster = play.world.monsters[index];
  const SpeciesId species = SpeciesInDeath(monster, play.ruleset);
  const KnownSpecies& known = play.ruleset.known_species;
  const bool petrified = remains == Condition::kStatue;
  const bool by_damage = remains == Condition::kDead && killer.cause != Cause::kSystemShock &&
                         killer.cause != Cause::kGenocide;
  if (by_damage && species == known.stone_golem && play.ruleset.monsters.stone_golems_leave_statues)
    remains = Condition::kStatue;
  monster.condition = remains;
  monster.hp = monster.turns_left = monster.busy_turns = 0;
  play.Tell(MonsterDied{index, petrified ? monster.species : species, killer.cause, remains,
                        killer.is_hero});
  LetGoIfUnable(play);
  if (!petrified) DropEverything(index, play);
  if (by_damage && species == known.glass_golem) Shatter(index, play);
  const bool is_near = monster.distance <= 1 || killer.cause == Cause::kMelee ||
                       killer.cause == Cause::kDraining || killer.cause == Cause::kDigestion;
  if (by_damage && is_near && !play.hero.dead) ExplodeInDeath(play.ruleset[species], play);
  if (killer.is_hero && !play.hero.dead) Blame(monster, species, play);
}

void BecomeStoneGolem(MonsterIndex index, Play& play) {
  Monster& monster = play.world.monsters[index];
  const bool was_original = monster.species == monster.original_species;
  if (!DirectedChange(index, play.ruleset.known_species.stone_golem, Cause::kStoning, play)) return;
  if (!was_original || !play.ruleset.monsters.changes_are_temporary) return;
  monster.original_species = monster.species;
  play.Tell(MonsterAltered{index, monster, Cause::kStoning});
}

Condition PetrifiedRemains(const Species& form, Dice& dice) {
  const bool whole = form.size != Size::kTiny || dice.Happens(OneIn(form.frequency > 2 ? 3 : 2));
  return whole ? Condition::kStatue : Condition::kRock;
}

}  // namespace

bool IsThere(MonsterIndex index, Play& play) {
  const bool exists = index < play.world.monsters.size();
  if (exists && play.world.monsters[index].IsAlive()) return true;
  play.Refuse(exists ? Reason::kMonsterGone : Reason::kNoSuchMonster, index);
  return false;
}

bool Hurt(MonsterIndex index, int amount, Killer killer, Play& play) {
  Monster& monster = play.world.monsters[index];
  const int lost = std::min(amount, monster.hp);
  monster.hp -= lost;
  play.Tell(MonsterHitPointsChanged{index, -lost, monster.hp, killer.cause});
  if (monster.hp > 0) return true;
  Kill(index, killer, play);
  return false;
}

void Kill(MonsterIndex index, Killer killer, Play& play) {
  if (killer.is_hero) play.world.monsters[index].slain_by_hero = true;
  if (Reverts(index, play) || IsSavedByAmulet(index, play) || RisesAsVampire(index, play)) return;
  DieForGood(index, killer, Condition::kDead, play);
}

void ShakeTameness(Monster& monster, Play& play) {
  if (!monster.IsTame()) return;
  if (monster.slain_by_hero) {
    monster.tameness = 0;
  } else if (play.ruleset.monsters.life_saving_redraws_tameness) {
    monster.tameness = play.dice.Between(0, monster.tameness);
    monster.peaceful = monster.IsTame() || play.dice.Happens(OneIn(2));
  } else if (play.dice.Happens(OneIn(monster.tameness))) {
    monster.tameness = 0;
    monster.peaceful = false;
  }
}

void WipeOut(SpeciesId victim, Play& play) {
  for (MonsterIndex index = 0; index < play.world.monsters.size(); ++index) {
    const Monster& monster = play.world.monsters[index];
    if (!monster.IsAlive() || (monster.species != victim && monster.true_species != victim)) {
      continue;
    }
    if (!monster.IsShifter() || monster.true_species == victim) {
      Kill(index, {Cause::kGenocide}, play);
    } else if (play.ruleset.monsters.changes_are_temporary) {
      RoughChange(index, true, play);
    } else {
      RandomChange(index, Cause::kGenocide, play);
    }
  }
}

void Perform(const HurtMonster& action, Play& play) {
  if (IsThere(action.monster, play)) {
    Hurt(action.monster, action.amount, {Cause::kDamage, true}, play);
  }
}

void Perform(const StoneMonster& action, Play& play) {
  const MonsterIndex index = action.monster;
  if (!IsThere(index, play)) return;
  const MonsterRules& rules = play.ruleset.monsters;
  Monster& monster = play.world.monsters[index];
  const Species& form = play.ruleset[monster.species];
  const bool armored = rules.armor_gives_stoning_resistance &&
                       BelongingsPowers(index, play.world).Has(Power::kStoningResistance);
  if (armored || form.powers.Has(Power::kStoningResistance)) {
    return play.Refuse(Reason::kImmune, index);
  }
  if (form.Is(Trait::kGolem)) return BecomeStoneGolem(index, play);
  if (RisesAsVampire(index, play)) return;
  const bool is_sandestin = monster.true_species == play.ruleset.known_species.sandestin;
  if (is_sandestin && rules.stoning_unmasks_sandestins &&
      IsUnmasked(index, Cause::kStoning, play)) {
    return;
  }
  monster.slain_by_hero = true;
  if (!IsSavedByAmulet(index, play)) {
    DieForGood(index, {Cause::kStoning, true}, PetrifiedRemains(form, play.dice), play);
  }
}

}  // namespace polyrules
