#include "core/rules/monster/reshape.h"

#include <algorithm>

#include "core/rules/body.h"
#include "core/rules/monster/choice.h"
#include "core/rules/monster/generation.h"

namespace polyrules {
namespace {

void RollSex(Monster& monster, const Species& form, Sex sex, Play& play) {
  const bool is_vampire = form.symbol == kVampireClass || IsVampireShifter(play.ruleset, monster);
  const bool may_flip = sex == Sex::kMayFlip && HasEitherGender(form) &&
                        !(is_vampire && play.ruleset.monsters.vampires_keep_their_sex);
  const bool flips =
      may_flip && play.dice.Wants(Detail::kMonsterSex) && play.dice.Happens(OneIn(10));
  monster.sex = FixedGender(form, flips ? Opposite(monster.sex) : monster.sex);
}

int HitPointScale(int level, const Species& new_form) {
  const int scale = level > kHighestLevel ? new_form.level : 8 * level;
  return scale == 0 ? 4 : scale;
}

int Scaled(int value, int by, int over) { return std::max(1, Bounded(int64_t{value} * by / over)); }

void SetHitPoints(Monster& monster, const Species& form, int level, Play& play) {
  if (play.ruleset.monsters.hit_points_are_scaled) {
    for (int* points : {&monster.hp, &monster.max_hp}) {
      *points = Scaled(*points, HitPointScale(level, form), HitPointScale(monster.level, form));
    }
  } else if (play.dice.Wants(Detail::kMonsterHitPoints)) {
    const int maximum = RollMaximum(form, level, play);
    monster.hp = Scaled(monster.hp, maximum, monster.max_hp);
    monster.max_hp = maximum;
  }
}

}  // namespace

bool Reshape(Monster& monster, SpeciesId form, Play& play, Sex sex) {
  if (form == SpeciesId::kNone || play.world.genocided.Has(form)) return false;
  const Species& species = play.ruleset[form];
  const bool is_new = form != monster.species;
  if (is_new || play.ruleset.monsters.sex_flips_before_same_form_test) {
    RollSex(monster, species, sex, play);
  }
  if (!is_new) return false;

  const int level = LevelForDepth(play.world, form);
  SetHitPoints(monster, species, level, play);
  monster.species = form;
  monster.level = level;
  BecomeShifterIfAble(monster, play.world);
  return true;
}

bool BecomeShifterIfAble(Monster& monster, const World& world) {
  if (monster.IsShifter() || !(*world.ruleset)[monster.species].Is(Trait::kShapeshifter) ||
      world.hero.Has(Power::kProtectionFromShapeChangers)) {
    return false;
  }
  monster.true_species = monster.species;
  return true;
}

int RollTimer(Play& play) {
  constexpr Range kTurns{1000, 1999};
  return play.dice.Wants(Detail::kMonsterTimer) ? play.dice.Between(kTurns.low, kTurns.high)
                                                : kUnrolledTimer;
}

}  // namespace polyrules
