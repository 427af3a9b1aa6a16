#include "core/analysis/advice/pet_uses.h"

#include <algorithm>

#include "core/rules/monster/belongings.h"
#include "core/rules/monster/dressing.h"
#include "core/rules/monster/sources.h"

namespace polyrules {
namespace {

// The slot's commonest piece, of those that no rule singles out.
Item OrdinaryArmor(Slot slot, const Ruleset& ruleset) {
  const auto commonness = [&](const ObjectType& type) {
    const bool is_special =
        type.Is(Tag::kFitsHobbits) || &type == &ruleset[ruleset.known_objects.mummy_wrapping];
    return type.slot == slot && !is_special ? 1 + type.frequency : 0;
  };
  const auto type = std::ranges::max_element(ruleset.objects, {}, commonness);
  // Hard, as horns mind that, and of nothing that any body shuns.
  return {.type = static_cast<ObjectId>(type - ruleset.objects.begin()),
          .material = Material::kMetal};
}

}  // namespace

PetUses UsesOfPet(const Ruleset& ruleset, const Monster& pet) {
  const Species& species = ruleset[pet.species];
  PetUses uses{.wields = WieldsWeapons(species),
               .can_be_ridden = species.Is(Trait::kCanBeRidden),
               .moves = CanMove(species)};
  World world{.ruleset = &ruleset, .monsters = {pet}};
  Dice unused(0, 0);
  Play play(world, unused);
  for (size_t i = 0; i <= Index(Slot::kShield); ++i) {
    const auto slot = static_cast<Slot>(i);
    if (WouldWear(OrdinaryArmor(slot, ruleset), 0, play)) uses.armor_slots.push_back(slot);
  }
  return uses;
}

}  // namespace polyrules
