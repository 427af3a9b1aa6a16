#include "core/rules/monster/generation.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/monster/choice.h"
#include "core/rules/monster/reshape.h"

namespace polyrules {
namespace {

int Depth(const World& world) {
  const bool doubled =
      world.ruleset->monsters.aggravation_doubles_depth && world.hero.Has(Power::kAggravateMonster);
  return doubled ? std::min(2 * world.depth, 50) : world.depth;
}

void RollNewBody(Monster& monster, const Species& species, Play& play) {
  Dice& dice = play.dice;
  const bool hardier = play.ruleset.monsters.new_monsters_are_hardier;
  if (hardier && species.Is(Trait::kPlayerMonster)) {
    monster.level = 2 + dice.Between(0, play.hero.level / 2);
    monster.level += dice.Between(0, play.world.depth) / 2;
  }
  if (species.level > kHighestLevel) {
    monster.max_hp = FixedHitPoints(species);
    monster.level = monster.max_hp / 4;
  } else if (dice.Wants(Detail::kMonsterHitPoints)) {
    monster.max_hp = RollMaximum(species, monster.level, play);
    if (hardier && !species.Is(Trait::kGolem) && !species.Is(Trait::kAdultDragon)) {
      monster.max_hp += monster.level * dice.Between(1, 2);
    }
  }
  monster.hp = monster.max_hp;
  const bool female = dice.Wants(Detail::kMonsterSex) && dice.Happens(OneIn(2));
  monster.sex = FixedGender(species, female ? Gender::kFemale : Gender::kMale);
}

void ShiftAtOnce(Monster& monster, Play& play) {
  SpeciesId form =
      play.ruleset.monsters.new_shifters_suit_the_depth ? RandomMonster(play) : SpeciesId::kNone;
  if (form == SpeciesId::kNone) form = DrawForm(monster, {}, play);
  if (Reshape(monster, form, play) && play.ruleset.monsters.changes_are_temporary) {
    monster.turns_left = RollTimer(play);
  }
}

}  // namespace

int DifficultyCeiling(const World& world) {
  return (Depth(world) + world.hero.level + (world.ruleset->monsters.ceiling_rounds_up ? 1 : 0)) /
         2;
}

SpeciesId RandomMonster(Play& play, Range harder) {
  const World& world = play.world;
  const Lotteries& lotteries = play.ruleset.lotteries;
  const auto first_of = [&](size_t difficulty) {
    return lotteries
        .first_of_difficulty[std::min(difficulty, lotteries.first_of_difficulty.size() - 1)];
  };
  const int first = first_of(Depth(world) / 6 + harder.low);
  const int last = first_of(DifficultyCeiling(world) + harder.high + 1);
  const auto exists = [&](SpeciesId id) {
    return !world.genocided.Has(id) && !world.extinct.Has(id);
  };
  return play.dice
      .PickWhere<SpeciesId>(lotteries.random_monsters.tickets().subspan(first, last - first),
                            exists)
      .value_or(SpeciesId::kNone);
}

SpeciesId SpeciesForItem(Play& play, Range harder) {
  if (const SpeciesId id = RandomMonster(play, harder); id != SpeciesId::kNone) return id;
  const auto suits = [&](SpeciesId id) {
    const Species& species = play.ruleset[id];
    return !species.Is(Trait::kNeverRandom) && !species.Is(Trait::kGehennomOnly) &&
           (!species.Is(Trait::kUnique) || play.ruleset.monsters.item_fallback_allows_uniques);
  };
  return play.dice.PickWhere<SpeciesId>(play.ruleset.lotteries.ordinary.tickets(), suits)
      .value_or(SpeciesId::kNone);
}

int LevelForDepth(const World& world, SpeciesId id) {
  const int base = (*world.ruleset)[id].level;
  if (id == world.ruleset->known_species.wizard_of_yendor) return base;
  if (base > kHighestLevel) return kHighestLevel + 1;
  const int depth = Depth(world);
  const int level =
      base + (depth < base ? -1 : (depth - base) / 5) + std::max(0, world.hero.level - base) / 4;
  return std::clamp(level, 0, std::min(kHighestLevel, 3 * base / 2));
}

int RollMaximum(const Species& species, int level, Play& play) {
  const int roll = RollHitPoints(species, level, play);
  return play.ruleset.monsters.minimal_roll_is_raised && roll == std::max(level, 1) ? roll + 1
                                                                                    : roll;
}

Monster NewMonster(SpeciesId id, Play& play) {
  const Species& species = play.ruleset[id];
  Monster monster{.species = id,
                  .original_species = id,
                  .level = LevelForDepth(play.world, id),
                  .hp = 1,
                  .max_hp = 1,
                  .peaceful = species.Is(Trait::kPeaceful)};
  monster.worth = Worth(species, monster.peaceful, PresentAlignment(play.world));
  RollNewBody(monster, species, play);
  if (BecomeShifterIfAble(monster, play.world) && id != play.ruleset.known_species.vlad) {
    ShiftAtOnce(monster, play);
  }
  return monster;
}

}  // namespace polyrules
