#include "core/analysis/stand_in.h"

namespace polyrules {

Item StandInFor(Item item, const Ruleset& ruleset) {
  const ObjectTraits traits = ruleset.TraitsOf(item.type);
  if (traits.Is(Tag::kMayHaveOwnRule)) return item;
  const auto is_alike = [&](const ObjectTraits& other) {
    return other.object_class == traits.object_class && !other.Is(Tag::kMayHaveOwnRule) &&
           other.Is(Tag::kMagical) == traits.Is(Tag::kMagical);
  };
  // A class's rows lie together, but for a few.
  for (size_t row = Index(item.type) - 1; row > 0 && ruleset.traits[row].Is(traits.object_class);
       --row) {
    if (is_alike(ruleset.traits[row])) item.type = static_cast<ObjectId>(row);
  }
  if (!traits.Is(ObjectClass::kGem) || item.material != Material::kMineral) item.material = {};
  if (!traits.Is(ObjectClass::kWeapon) && !traits.Is(ObjectClass::kArmor)) item.enchantment = 0;
  if (traits.Is(ObjectClass::kTool)) item.charges = 0;
  item.species = SpeciesId::kNone;
  item.first_content = item.content_count = 0;
  return item;
}

}  // namespace polyrules
