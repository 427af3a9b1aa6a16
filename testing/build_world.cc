#include "testing/build_world.h"

#include "core/rules/monster/steed.h"
#include "testing/build_hero.h"
#include "testing/build_item.h"
#include "testing/favourites.h"

namespace polyrules::fuzz {
namespace {

SpeciesSet BuildSpeciesSet(const Ruleset& ruleset, Input& input) {
  SpeciesSet set;
  const int kind = input.Between(0, 15);
  for (size_t i = 1; kind >= 12 && i < ruleset.species.size(); ++i) {
    const Species& species = ruleset.species[i];
    const bool in = kind == 15 || (kind == 14 && i % 2 == 0) || species.Is(Trait::kGolem);
    if (in) set.Add(static_cast<SpeciesId>(i));
  }
  for (int i = 8; i < kind; ++i) set.Add(Favourites::Of(ruleset).AnySpecies(input));
  return set;
}

void AddShuffle(World& world, Input& input) {
  const Ruleset& ruleset = *world.ruleset;
  const ObjectClass object_class =
      input.Pick({ObjectClass::kRing, ObjectClass::kWand, ObjectClass::kSpellbook});
  const ObjectId type = Favourites::Of(ruleset).OfClass(object_class, input);
  const Material material = input.UpTo(Material::kMineral);
  if (!ruleset[type].shuffle_group.empty() &&
      ruleset.shuffled_materials[Index(object_class)].Has(material)) {
    world.shuffled_materials.emplace_back(type, material);
  }
}

void AddSetting(World& world, Input& input) {
  const Ruleset& ruleset = *world.ruleset;
  world.depth = input.Edgy(1, input.Pick({30, 100}));
  world.turn = input.OneIn(8) ? kLargestStat / 2 : input.Pick({0, 0, 345}) + input.Between(1, 254);
  world.night = input.OneIn(2);
  world.full_moon = input.OneIn(2);
  world.polypileless = !input.OneIn(4);
  if (input.OneIn(3))
    world.trap = input.Pick({TrapState::kSet, TrapState::kSet, TrapState::kUsedUp});
  world.genocided = BuildSpeciesSet(ruleset, input);
  if (input.OneIn(4)) world.extinct = BuildSpeciesSet(ruleset, input);
  AddShuffle(world, input);
}

void AddShape(Monster& monster, const World& world, Input& input) {
  const Ruleset& ruleset = *world.ruleset;
  const Favourites& favourites = Favourites::Of(ruleset);
  monster.species = input.OneIn(3)
                        ? favourites.With(input.Pick({Trait::kShapeshifter, Trait::kShapeshifter,
                                                      Trait::kWere, Trait::kGolem, Trait::kHumanoid,
                                                      Trait::kStinks, Trait::kCanBeRidden,
                                                      Trait::kCanBeRidden, Trait::kPetrifies}),
                                          input)
                        : favourites.AnySpecies(input);
  monster.original_species = monster.species;
  const bool shifts = ruleset[monster.species].Is(Trait::kShapeshifter) &&
                      !world.hero.Has(Power::kProtectionFromShapeChangers);
  if (shifts) monster.true_species = monster.species;
  const bool temporary = ruleset.monsters.changes_are_temporary;
  if ((shifts || temporary) && input.OneIn(2)) {
    monster.species = input.Pick({favourites.AnySpecies(input), ruleset.known_species.fog_cloud,
                                  ruleset.known_species.vampire_bat});
    if (temporary) monster.turns_left = input.Edgy(1, input.Pick({5, 1999}));
  }
  if (shifts && ruleset.monsters.shifters_pause) monster.shift_pause = input.Between(0, 2);
}

void AddBelongings(World& world, Input& input) {
  const Favourites& favourites = Favourites::Of(*world.ruleset);
  const KnownObjects& known = world.ruleset->known_objects;
  const auto give = [&](ObjectId type) -> Item& {
    Item& item = world.monster_items.emplace_back(BuildItem(type, world, input));
    item.holder = world.monsters.size() - 1;
    return item;
  };
  using enum Slot;
  for (const Slot slot : {kSuit, kCloak, kShirt, kHelmet, kGloves, kBoots, kShield, kAmulet}) {
    if (!input.OneIn(3)) continue;
    give(slot == kAmulet && input.OneIn(2) ? known.amulet_of_life_saving
                                           : favourites.Wearable(slot, input))
        .slot = slot;
  }
  if (input.OneIn(4)) {
    Item& weapon =
        world.monster_items.emplace_back(BuildArtifact(known.crysknife, kWeapon, world, input));
    weapon.holder = world.monsters.size() - 1;
    weapon.slot = kWeapon;
  }
  for (int spares = input.Pick({0, 0, 1, 4}); spares > 0; --spares) {
    give(favourites.Wearable(
        input.Pick({kSuit, kCloak, kShirt, kHelmet, kGloves, kBoots, kShield, kAmulet}), input));
  }
  if (input.OneIn(2)) {
    give(input.Pick({favourites.AnyObject(input), known.candelabrum})).dropped =
        world.monsters.back().distance == 0 && input.OneIn(2);
  }
}

// For the last monster.
void AddSaddleOrHold(World& world, Input& input) {
  const Ruleset& ruleset = *world.ruleset;
  const SpeciesId form = world.hero.form ? world.hero.form->species : world.polyinit;
  Monster& monster = world.monsters.back();
  if (!monster.IsAlive()) return;
  if (!ruleset[monster.species].Is(Trait::kCanBeRidden) || input.OneIn(8)) {
    monster.held = CanHold(ruleset[world.hero.form_species()]) &&
                   std::ranges::none_of(world.monsters, &Monster::held) && input.OneIn(2);
    return;
  }
  Item& saddle =
      world.monster_items.emplace_back(BuildItem(ruleset.known_objects.saddle, world, input));
  saddle.holder = world.monsters.size() - 1;
  saddle.slot = Slot::kSaddle;
  if (monster.distance > 0 || SteedOf(world) || !CanRide(ruleset, form) || input.OneIn(8)) return;
  monster.ridden = monster.peaceful = true;
  monster.tameness = std::max(monster.tameness, 1);
}

void AddMonster(int distance, World& world, Input& input) {
  const Ruleset& ruleset = *world.ruleset;
  Monster monster{.distance = distance};
  AddShape(monster, world, input);
  for (const SpeciesId own : {monster.species, monster.true_species}) world.genocided.Remove(own);
  const Species& form = ruleset[monster.species];
  monster.sex = FixedGender(form, input.UpTo(Gender::kFemale));
  monster.level = input.OneIn(2) ? form.level : input.Edgy(0, 60);
  monster.max_hp = input.Edgy(1, input.Pick({4, 40, 40, 300, kLargestStat}));
  monster.condition = input.OneIn(6)
                          ? input.Pick({Condition::kStatue, Condition::kStatue, Condition::kDead})
                          : Condition::kAlive;
  if (monster.IsAlive()) monster.hp = input.Edgy(1, monster.max_hp);
  if (!monster.IsAlive()) monster.turns_left = 0;
  if (input.OneIn(3)) monster.tameness = input.Edgy(1, 20);
  monster.peaceful = monster.IsTame() || input.OneIn(3);
  monster.worth =
      Worth(ruleset[monster.original_species], monster.peaceful, PresentAlignment(world));
  monster.worth_awaits_helm = AwaitsHelmAlignment(world);
  monster.slain_by_hero = input.OneIn(8);
  monster.knows_trap = input.OneIn(2);
  world.monsters.push_back(monster);
  AddSaddleOrHold(world, input);
  if (input.OneIn(2)) AddBelongings(world, input);
}

void Fill(Pile& pile, int most_stacks, World& world, Input& input) {
  pile.listed = true;
  for (int stacks = input.Between(0, most_stacks); stacks > 0; --stacks) {
    pile.items.push_back(BuildAnyItem(world, input));
  }
}

}  // namespace

World BuildWorld(Input& input) {
  World world{.ruleset = FindRuleset(input.Pick(RulesetNames()))};
  AddSetting(world, input);
  world.piles.emplace_back();
  BuildHero(world, input);
  for (int monsters = input.Between(0, 2); monsters > 0; --monsters) AddMonster(0, world, input);

  if (input.OneIn(3)) Fill(world.underfoot(), 4, world, input);
  const int piles = input.Pick({0, 0, 1, 1, 2, 3, 9});
  for (int i = 0, distance = 0; i < piles; ++i) {
    distance += input.OneIn(8) ? input.Between(2, 13) : 1;
    Fill(world.piles.emplace_back(Pile{.distance = distance}), piles > 3 ? 3 : 6, world, input);
    if (input.OneIn(6)) AddMonster(distance, world, input);
  }
  return world;
}

}  // namespace polyrules::fuzz
