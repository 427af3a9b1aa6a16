#include "core/analysis/advice/foe.h"

#include <algorithm>
#include <cmath>

#include "core/chance/enumerator.h"
#include "core/rules/body.h"
#include "core/rules/monster/generation.h"

namespace polyrules {
namespace {

double MeanOfDraw(const World& start, absl::FunctionRef<int(Play&)> draw) {
  constexpr int64_t kEnoughSteps = 1'000'000;
  World world = start;
  int value = 0;
  double mean = 0;
  Enumerator({}, kEnoughSteps)
      .Run(
          [&](Dice& dice) {
            Play play(world, dice);
            value = draw(play);
          },
          [&](double probability) { mean += probability * value; });
  return mean;
}

bool IsPlainFoe(const Species& species) {
  using enum Trait;
  constexpr Traits kPeculiar = {kThickHide, kNoHead,      kMindless,     kSticky, kPetrifies,
                                kUndead,    kDemon,       kWere,         kOrc,    kHatesSilver,
                                kHatesIron, kHatesCopper, kShapeshifter, kMinion, kPeaceful,
                                kFlies,     kAmphibious,  kGehennomOnly};
  return species.resistance_names.empty() && species.needs_plus == 0 &&
         species.size <= Size::kLarge && !species.traits.HasAny(kPeculiar);
}

}  // namespace

Foe FoeOfSpecies(SpeciesId id, const World& world) {
  const Species& species = (*world.ruleset)[id];
  const int level = LevelForDepth(world, id);
  const int hp = species.level > kHighestLevel
                     ? FixedHitPoints(species)
                     : static_cast<int>(std::lround(MeanOfDraw(
                           world, [&](Play& play) { return RollMaximum(species, level, play); })));
  return {{.species = id,
           .original_species = id,
           .sex = FixedGender(species, Gender::kMale),
           .level = level,
           .hp = hp,
           .max_hp = hp}};
}

Foe TypicalFoe(const World& world) {
  constexpr int kLeastHp = 40;
  const Ruleset& ruleset = *world.ruleset;
  const double usual_armor =
      MeanOfDraw(world, [&](Play& play) { return ruleset[RandomMonster(play)].armor_class; });
  const auto unlikeness = [&](uint16_t ticket) {
    const Species& species = ruleset.species[ticket];
    return std::pair(!IsPlainFoe(species), std::abs(species.difficulty - DifficultyCeiling(world)) +
                                               std::abs(species.armor_class - usual_armor));
  };
  Foe foe = FoeOfSpecies(static_cast<SpeciesId>(std::ranges::min(
                             ruleset.lotteries.random_monsters.tickets(), {}, unlikeness)),
                         world);
  foe.monster.hp = foe.monster.max_hp = std::max(foe.monster.hp, kLeastHp);
  return foe;
}

Foe FoeInWorld(MonsterIndex index, const World& world) {
  Foe foe{world.monsters[index]};
  foe.monster.distance = 0;
  foe.monster.peaceful = foe.monster.slain_by_hero = foe.monster.held = false;
  foe.monster.hp = std::min(foe.monster.hp, kMostFoeHp);
  std::ranges::copy_if(world.monster_items, std::back_inserter(foe.belongings),
                       [&](const Item& item) { return item.holder == index && item.IsEquipped(); });
  return foe;
}

MonsterIndex Introduce(const Foe& foe, World& world) {
  const auto index = static_cast<MonsterIndex>(world.monsters.size());
  world.monsters.push_back(foe.monster);
  for (const Item& item : foe.belongings) world.monster_items.emplace_back(item).holder = index;
  return index;
}

}  // namespace polyrules
